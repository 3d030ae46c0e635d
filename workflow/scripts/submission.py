import csv

from ekthesi.report.spreadsheet import as_text
from ekthesi.workflow.paths import StudyPaths


def main(results: str, study: str, model: str, header: dict[str, str]) -> None:
    paths = StudyPaths(results, study)
    with (
        paths.predictions(model).open(encoding="utf-8", newline="") as source,
        paths.submission(model).open("w", encoding="utf-8", newline="") as target,
    ):
        writer = csv.writer(target, lineterminator="\n")
        writer.writerow(map(as_text, (header["id"], header["answer"])))
        writer.writerows(
            (row["id"], row["prediction"]) for row in csv.DictReader(source) if row["split"] == "test"
        )
