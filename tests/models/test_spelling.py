import pytest

from ekthesi.models.text.spelling import split


@pytest.mark.parametrize(
    ("chunk", "tokens"),
    [
        ("手机iPhone很好。", ["手", "机", "iPhone", "很", "好", "。"]),
        ("コーヒーが好き", ["コー", "ーヒ", "ヒー", "ーが", "好", "き"]),
        ("ดีมาก", ["ดีม", "มา", "าก"]),
        ("καλό,don’t", ["καλό", ",", "don't"]),
        ("좋아요", ["좋아요"]),
    ],
)
def test_only_scripts_without_spaces_are_cut_within_a_run(chunk, tokens):
    assert split(chunk) == tokens
