import hashlib
import zipfile

import pandas as pd
import pytest
from samples import imdb_files, serving, write_archive

from ekthesi.workflow.config.schema import Source
from ekthesi.workflow.data.any_source import read_dataset
from ekthesi.workflow.data.glove import read_glove
from ekthesi.workflow.data.sources import SAMPLE_STORIES, locate
from ekthesi.workflow.data.splits import text_keys
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.scripts import download


def read(name, folder):
    source = locate(Source(dataset=name).model_dump(), str(folder))
    return read_dataset("classification" if name == "imdb" else "choice", source, 0)


def test_the_archive_and_the_folder_read_alike(tmp_path):
    write_archive(tmp_path / "aclImdb_v1.tar.gz", imdb_files())
    for name, text in imdb_files().items():
        (tmp_path / "unpacked" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "unpacked" / name).write_text(text)
    packed = read("imdb", tmp_path)
    assert packed.rows.equals(read("imdb", tmp_path / "unpacked").rows) and len(packed.rows) == 40
    assert packed.rows["id"][packed.split("dev")].tolist() == [
        "train/neg/8_1",
        "train/neg/9_1",
        "train/pos/8_10",
        "train/pos/9_10",
    ]
    assert not packed.about["official"]


@pytest.mark.parametrize("damage", [lambda b: b[: len(b) // 2], lambda b: b[:-6] + b"000000", lambda b: b""])
def test_a_damaged_archive_is_an_error(tmp_path, damage):
    path = tmp_path / "aclImdb_v1.tar.gz"
    write_archive(path, imdb_files())
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        read("imdb", tmp_path)


def test_embedded_data_is_used_only_when_there_is_no_other(tmp_path):
    dataset = read("imdb", tmp_path)
    assert dataset.about["kind"] == "imdb_embedded"
    assert dataset.rows["split"].tolist() == 2 * (["train"] * 8000 + ["dev"] * 2000 + ["test"] * 2500)
    with pytest.raises(InputError, match="does not exist"):
        read("imdb", tmp_path / "missing")


def test_story_files_under_their_own_names(tmp_path):
    sample = pd.read_csv(SAMPLE_STORIES)
    assert len(sample) == 300 and sample["AnswerRightEnding"].mean() == 1.5
    sample[100:130].drop(columns="AnswerRightEnding").to_csv(
        tmp_path / "cloze_test_test__spring2016 - t.csv", index=False
    )
    with pytest.raises(InputError, match="to train on"):
        read("story_cloze", tmp_path)
    val = tmp_path / "cloze_test_val__spring2016 - v.csv"
    sample[:100].to_csv(val, index=False, sep=";", encoding="utf-16")
    dataset = read("story_cloze", tmp_path)
    assert dataset.rows["split"].tolist() == ["train"] * 80 + ["dev"] * 20 + ["test"] * 30
    assert dataset.scored == "dev" and not dataset.about["official"]
    sample[:100].replace({"AnswerRightEnding": {2: 0}}).to_csv(val, index=False)
    with pytest.raises(InputError, match=r"row \d+: AnswerRightEnding is '0'"):
        read("story_cloze", tmp_path)


def test_glove_keeps_only_the_words_needed(tmp_path):
    lines = "".join(f"{word} {' '.join([str(i)] * 100)}\n" for i, word in enumerate(["the", "cat", "dog"]))
    with zipfile.ZipFile(tmp_path / "glove.6B.zip", "w") as archive:
        archive.writestr("glove.6B.100d.txt", lines)
    vectors = read_glove(str(tmp_path / "glove.6B.zip"), ["dog", "yak"])
    assert vectors.words == ["dog"] and vectors.lookup(["yak", "dog"]).sum(1).tolist() == [0, 200]
    (tmp_path / "cut.txt").write_text(lines[:-20])
    with pytest.raises(InputError, match="line 3"):
        read_glove(str(tmp_path / "cut.txt"), ["the"])


def test_download_checks_what_it_fetches(tmp_path):
    (tmp_path / "file.bin").write_bytes(b"official")
    right = hashlib.sha256(b"official").hexdigest()
    with serving(tmp_path) as address:
        url, folder = f"{address}/file.bin", tmp_path / "data"
        with pytest.raises(InputError, match="does not match"):
            download.main(str(folder), {url: "0" * 64})
        assert not list(folder.iterdir())
        (folder / "file.bin").write_bytes(b"the user's own")
        with pytest.raises(InputError, match="not the official file"):
            download.main(str(folder), {url: right})
    assert (folder / "file.bin").read_bytes() == b"the user's own"


def test_reviews_are_duplicates_whatever_their_case_and_spacing(tmp_path):
    files = imdb_files()
    names = [name for name in files if "/train/neg/" in name][:4]
    files |= zip(names, ["A fine film", " a FINE\tfilm\n", "a  fine film", "a finefilm"], strict=True)
    write_archive(tmp_path / "aclImdb_v1.tar.gz", files)
    rows = read("imdb", tmp_path).rows
    assert pd.factorize(rows["key"])[0].tolist() == pd.factorize(text_keys(rows["text"]))[0].tolist()
    assert rows["key"].duplicated().sum() == 2
