from granular_allennlp.syntax.memo import Memo


def test_a_memo_gives_its_functions_results_and_stays_small():
    memo, words = Memo(str.upper, size=3), [*"abcabdefa", "long" * 100]
    assert list(memo.map(words)) == list(map(str.upper, words))
    assert len(memo) <= 3
    assert words[-1] not in memo
