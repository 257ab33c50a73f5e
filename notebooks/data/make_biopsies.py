"""Write biopsies.csv beside this file. It needs scikit-learn; README.md gives the data's credit."""

import csv
from pathlib import Path

from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

OLD = ["mean texture", "mean smoothness", "mean compactness"]
NEW = [*OLD, "mean radius"]
LARGE_FROM = 14  # the mean of "mean radius", to a whole number


def table():
    """The header, and a row for each biopsy."""
    data = load_breast_cancer()
    names = list(data.feature_names)
    diagnosis = data.target_names[data.target]

    def held_out(features):
        """Each row's probability of being malignant, from a model fitted to the other folds."""
        return cross_val_predict(
            make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10, max_iter=1000)),
            data.data[:, [names.index(feature) for feature in features]],
            diagnosis == "malignant",
            cv=StratifiedKFold(5, shuffle=True, random_state=0),
            method="predict_proba",
        )[:, 1]

    radii = data.data[:, names.index("mean radius")]
    rows = zip(diagnosis, radii, held_out(OLD), held_out(NEW), strict=True)
    return [["diagnosis", "nuclei", "old_model", "new_model"]] + [
        [str(truth), "large" if radius >= LARGE_FROM else "small", f"{old:.4f}", f"{new:.4f}"]
        for truth, radius, old, new in rows
    ]


if __name__ == "__main__":
    with Path(__file__).with_name("biopsies.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(table())
