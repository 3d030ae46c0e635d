"""`ekthesi run --data` on 5,000 short texts, and `ekthesi predict` with its models."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.measure import ekthesi, seconds
from ekthesi.workflow.config.schema import Source
from ekthesi.workflow.data.sources import locate


def main(data: str | None) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        # The package that holds the embedded reviews also holds Rotten Tomatoes sentences.
        packaged = pd.read_csv(locate(Source(dataset="imdb").model_dump(), name)["file"])
        sentences = packaged[packaged["source"] == "rotten_tomatoes"].sample(5000, random_state=0)
        sentences[["text", "label"]].to_csv(folder / "short.csv", index=False)
        taken = seconds(lambda: ekthesi(folder, "run", "--data", "short.csv"))
        print(f"5,000 short texts to four reports: {taken:.0f} s")
        print(
            pd.read_csv(folder / "results/custom/tables/ranking.csv")[["model", "accuracy"]].to_string(
                index=False
            )
        )
        for model in ("naive_bayes", "nbsvm", "bigru"):
            taken = seconds(partial(ekthesi, folder, "predict", "custom", model, "short.csv"))
            print(f"  predict with {model}: {taken:.1f} s")
        print(f"  --help: {seconds(lambda: ekthesi(folder, '--help'), 5):.2f} s")
