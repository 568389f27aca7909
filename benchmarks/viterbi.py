"""Our Viterbi beside AllenNLP's, on batches of 32: python benchmarks/viterbi.py"""

from functools import partial
from itertools import islice

import torch
from allennlp.modules import ConditionalRandomField
from timing import best_seconds, machine

from granular_allennlp.syntax.decoders.viterbi import Viterbi


def ours(crf: ConditionalRandomField, scores: torch.Tensor, mask: torch.Tensor) -> list[list[int]]:
    """From tensors to lists, building the decoder each time, as the model does."""
    decoder = Viterbi.from_crf(
        list(map(str, range(crf.num_tags))),
        transitions=crf.transitions.numpy(),
        first=crf.start_transitions.numpy(),
        last=crf.end_transitions.numpy(),
    )
    lengths = mask.sum(1).tolist()
    labels = iter(decoder.decode(scores[mask].numpy(), lengths).tolist())
    return [list(islice(labels, length)) for length in lengths]


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    print(machine())
    print("| labels | words a row | AllenNLP, ms | ours, ms | ratio |\n|---|---|---|---|---|")
    for num_labels, shortest, longest in [(4, 96, 96), (45, 5, 45)]:
        crf = ConditionalRandomField(num_labels).requires_grad_(False)
        scores = torch.randn(32, longest, num_labels)
        mask = torch.arange(longest) < torch.randint(shortest, longest + 1, (32, 1))
        if ours(crf, scores, mask) != [path for path, _ in crf.viterbi_tags(scores, mask)]:
            raise SystemExit("the decoders disagree")
        jobs = {
            "theirs": partial(crf.viterbi_tags, scores, mask),
            "ours": partial(ours, crf, scores, mask),
        }
        theirs, mine = best_seconds(jobs, rounds=30).values()
        print(
            f"| {num_labels} | {shortest}-{longest} | {1e3 * theirs:.1f} | {1e3 * mine:.2f} "
            f"| {theirs / mine:.0f} |"
        )


if __name__ == "__main__":
    main()
