import hashlib
import os
import zipfile

import numpy as np
import pandas as pd
import pytest
from samples import imdb_files, serving, write_archive

from ekthesi.workflow.config.schema import Source
from ekthesi.workflow.data.any_source import read_dataset
from ekthesi.workflow.data.copies import text_keys
from ekthesi.workflow.data.glove import read_glove
from ekthesi.workflow.data.sources import SAMPLE_STORIES, describe_file, locate, signature
from ekthesi.workflow.errors import InputError
from ekthesi.workflow.scripts import download


def read(name, folder, **settings):
    source = locate(Source(dataset=name).model_dump() | settings, str(folder))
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
    assert not packed.about["official"] and packed.about["groups"] == "unknown"


def test_films_stay_on_one_side(tmp_path):
    rng, files, films = np.random.default_rng(0), {}, {}
    for half, label in [("train", "neg"), ("train", "pos"), ("test", "neg"), ("test", "pos")]:
        own = [f"http://films.example/{half}{film}" for film in np.sort(rng.integers(60, size=200))]
        files[f"aclImdb/{half}/urls_{label}.txt"] = "\n".join(own)
        for i, film in enumerate(own):
            files[f"aclImdb/{half}/{label}/{i}_1.txt"] = f"{half} {label} {i}"
            films[f"{half}/{label}/{i}_1"] = film
    write_archive(tmp_path / "aclImdb_v1.tar.gz", files)
    dataset = read("imdb", tmp_path)
    rows = dataset.rows.assign(film=dataset.rows["id"].map(films))
    assert dataset.about["groups"] == "films" and rows["unit"].nunique() == rows["film"].nunique()
    assert rows.groupby("film")[["split", "fold", "unit"]].nunique().max().tolist() == [1, 1, 1]
    assert rows[rows["split"] == "dev"]["label"].value_counts().between(34, 46).all()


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
            download.main(str(folder), [{url: "0" * 64}])
        assert not list(folder.iterdir())
        (folder / "file.bin").write_bytes(b"the user's own")
        with pytest.raises(InputError, match="not the official file"):
            download.main(str(folder), [{url: right}])
    assert (folder / "file.bin").read_bytes() == b"the user's own"


def test_reviews_are_duplicates_whatever_their_case_and_spacing(tmp_path):
    files = imdb_files()
    names = [name for name in files if "/train/neg/" in name][:4]
    files |= zip(names, ["A fine film", " a FINE\tfilm\n", "a  fine film", "a finefilm"], strict=True)
    write_archive(tmp_path / "aclImdb_v1.tar.gz", files)
    rows = read("imdb", tmp_path).rows
    assert pd.factorize(rows["key"])[0].tolist() == pd.factorize(text_keys(rows["text"]))[0].tolist()
    assert rows["key"].duplicated().sum() == 2


def test_story_editions_are_never_mixed(tmp_path):
    sample = pd.read_csv(SAMPLE_STORIES)
    sample[:30].drop(columns="AnswerRightEnding").to_csv(tmp_path / "cloze_test_test__winter2018-t.csv")
    sample[100:200].to_csv(tmp_path / "cloze_test_val__spring2016.csv")
    with pytest.raises(InputError, match="two editions share stories"):
        read("story_cloze", tmp_path)
    sample[200:250].to_csv(tmp_path / "cloze_test_val__winter2018-v.csv")
    spring, winter = read("story_cloze", tmp_path), read("story_cloze", tmp_path, edition="winter2018")
    assert (spring.about["edition"], len(spring.rows), spring.scored) == ("spring2016", 100, "test")
    assert (winter.about["edition"], len(winter.rows), winter.scored) == ("winter2018", 80, "dev")
    with pytest.raises(InputError, match="both spring2016 and winter2018"):
        read("story_cloze", tmp_path, file="cloze_test_val__spring2016.csv", test_file="test__winter2018.csv")
    (tmp_path / "cloze_test_val__spring2016.csv").unlink()
    assert read("story_cloze", tmp_path).rows.equals(winter.rows)


def test_download_takes_either_official_copy_and_heeds_the_umask(tmp_path):
    (tmp_path / "file.bin").write_bytes(b"zipped again")
    first, second = (hashlib.sha256(content).hexdigest() for content in (b"official", b"zipped again"))
    before = os.umask(0o027)
    try:
        with serving(tmp_path) as address:
            copies = [{f"{address}/gone/file.bin": first, f"{address}/file.bin": second}]
            download.main(str(tmp_path / "data"), copies)
    finally:
        os.umask(before)
    download.main(str(tmp_path / "data"), copies)  # needs no server
    assert [(file.name, file.stat().st_mode & 0o777) for file in (tmp_path / "data").iterdir()] == [
        ("file.bin", 0o640)
    ]


def test_a_signature_follows_content_and_not_spelling(tmp_path, monkeypatch):
    (tmp_path / "texts" / "a").mkdir(parents=True)
    (text := tmp_path / "texts" / "a" / "1.TXT").write_text("one")
    (table := tmp_path / "data.csv").write_text("abc")
    before = signature(str(table)), signature(str(tmp_path / "texts")), describe_file(tmp_path / "texts")
    monkeypatch.chdir(tmp_path / "texts")
    os.utime(table, (1, 1))
    (tmp_path / "texts" / ".DS_Store").write_text("")
    assert (
        signature("../data.csv"),
        signature("."),
        describe_file(tmp_path / "texts" / "a" / ".."),
    ) == before
    table.write_text("abd")
    os.utime(table, (1, 1))
    text.write_text("other")
    after = signature("../data.csv"), signature("."), describe_file(tmp_path / "texts")
    assert all(old != new for old, new in zip(before, after, strict=True))
