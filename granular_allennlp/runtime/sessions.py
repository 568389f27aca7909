"""The one place that imports ONNX Runtime."""

import os

# ONNX Runtime reports to its maker unless this is set when it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from onnxruntime import InferenceSession, SessionOptions, disable_telemetry_events

# The program may have imported it before us.
disable_telemetry_events()

_FATAL_ONLY = 4


def open_session(graph: bytes) -> InferenceSession:
    """Each call runs on its caller's thread alone. Errors are raised, not also printed."""
    options = SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = _FATAL_ONLY
    # Planning memory for each input shape does not pay when nearly every batch has a new one.
    options.enable_mem_pattern = False
    session = InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    # It keeps a second copy of the weights, only so that it could change to another provider.
    session.disable_fallback()
    session._model_bytes = None
    return session
