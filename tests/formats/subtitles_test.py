import json

import pytest

from granular_allennlp import InputError, load, read_subtitles
from granular_allennlp.formats import conllu, json_lines, subtitles
from tests.support import FIXTURES, command, source

INTERVIEW = (FIXTURES / "interview.srt").read_text()
CAPTIONS = (FIXTURES / "captions.vtt").read_text()


def read(text, kind):
    (document,) = subtitles.read(source(text), kind)
    return document


def vtt(*cues):
    blocks = (f"00:{n:02}.000 --> 00:{n + 1:02}.000\n{cue}" for n, cue in enumerate(cues))
    return read("\n\n".join(["WEBVTT", *blocks]), "vtt")


def summary(document):
    return [(s.text, s.start_time, s.end_time, s.speaker) for s in document.sentences]


def test_sentences_cross_cues_and_have_times_and_speakers():
    assert summary(load()(read_subtitles(FIXTURES / "interview.srt"))) == [
        ("The ferry is late again today.", 1, 5.5, "ANNA"),
        ("Is it the fog?", 6, 7.571, None),
        ("No.", 7.571, 8, None),
        ("No.", 8, 9, None),
        ("Fish & chips cost < 5 pounds.", 70, 72, "BEN"),
    ]


def test_rolling_captions_give_each_word_once_at_its_own_time():
    document = read(CAPTIONS, "vtt")
    assert document.text == "thank you all for coming i want to talk about water why does it matter"
    assert document.timeline.start_times[5] == 2.01
    assert document.timeline.start_times[6] == 2.3
    assert summary(load("en-speech")(document))[-1] == ("why does it matter", 4.01, 6, None)


def test_captions_that_grow_give_each_word_once():
    assert vtt("we", "we left", "we left early", "it rained").text == "we left early it rained"


def test_a_new_voice_starts_a_paragraph():
    document = vtt("<v Ann Lee>Well</v>", "<v Ann Lee>I think\n<v.loud Bo>No &amp; no", ">> Hush")
    assert summary(document) == [
        ("Well I think", 0, 1.545, "Ann Lee"),
        ("No & no", 1.545, 2, "Bo"),
        ("Hush", 2, 3, None),
    ]


def test_a_name_in_mixed_case_is_a_speaker_only_if_most_cues_have_one():
    assert vtt("Note: it is wet", "very", "so").text == "Note: it is wet very so"
    assert vtt("Ann Lee: hello", "Bo: hi").timeline.speakers == ["Ann Lee", "Bo"]


@pytest.mark.parametrize(
    "cues",
    [
        ["THERE IS ONE PROBLEM: WE HAVE NO MONEY."],
        ["I work for the", "BBC: it pays well.", "Truly."],
        ["The (NASA) budget"],
        ["No.", "No.", "No.", "Stop it."],
    ],
)
def test_no_spoken_word_is_lost(cues):
    assert vtt(*cues).text == " ".join(cues)


def test_the_labels_and_leftovers_of_other_tools():
    assert vtt("[SPEAKER_00]: Hello (LAUGHS)").timeline.speakers == ["SPEAKER_00"]
    assert vtt("Bo (he/him): hi", "Lee, Ann: yes").timeline.speakers == ["Bo (he/him)", "Lee, Ann"]
    times = "00:00:01,000 --> 00:00:02,000"
    text = f"1\n{times}\n\n2\n{times}\nA {{\\i1}}cup\\Nof<br>tea &amp; cake\n"
    assert read(text, "srt").text == "A cup of tea & cake"


@pytest.mark.parametrize(("text", "kind"), [(INTERVIEW, "srt"), (CAPTIONS, "vtt")])
def test_the_way_a_file_was_saved_changes_nothing(text, kind):
    clean = read(text, kind)
    spaced = "\n\n" + text.replace("\n\n", "\n\n\n").replace(" --> ", "\t-->\t")
    for saved in (
        "\ufeff" + text.replace("\n", "\r\n"),
        text.rstrip(),
        text.replace("?\n", "?  \n"),
        spaced,
    ):
        assert (read(saved, kind).text, read(saved, kind).timeline) == (clean.text, clean.timeline)
    assert read(" \n", kind).words == []


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        (INTERVIEW.replace("00:00:06,000", "6 s"), "srt", "file:10: expected a cue with its times"),
        ("Plain words", "vtt", "file:1: not valid VTT"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(text, kind, message):
    with pytest.raises(InputError, match=message):
        read(text, kind)


def test_json_and_conllu_give_the_times():
    done = command("granular", "parse", FIXTURES / "interview.srt", "--format", "json")
    first = json.loads(done.stdout.splitlines()[0])
    assert (first["start_time"], first["end_time"], first["speaker"]) == (1, 5.5, "ANNA")
    document = load()(read(INTERVIEW, "srt"))
    assert "".join(json_lines.write([document])) == done.stdout.decode()
    comments = "# start_time = 1.0\n# end_time = 5.5\n# speaker = ANNA\n1\tThe"
    assert comments in next(conllu.write([document]))
