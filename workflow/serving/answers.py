"""A model's answers as the columns that its predictions file and `ekthesi predict` share."""

import numpy as np
import pandas as pd

DECIMALS = 10


def answer_columns(cells: list[str], probabilities: np.ndarray, classes: list[str]) -> pd.DataFrame:
    table = pd.DataFrame(probabilities.round(DECIMALS), columns=[f"p_{name}" for name in classes])
    table.insert(0, "prediction", pd.array(cells, "str"))
    return table
