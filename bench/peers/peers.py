"""What people use instead of Shelfmark, as commands that can be timed from start to end.

    python peers.py PEER train EXAMPLES.csv MODEL
    python peers.py PEER classify ITEMS.csv MODEL OUT.csv
    python peers.py embeddings encode ITEMS.csv NAMES.txt

PEER is svm, fasttext or embeddings. `classify` prints the accuracy when the items have a category column.
`encode` only computes the vectors of the items and of the names, one a line: the least that sorting from names takes.
"""

import pickle
import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd


def read(path: str) -> pd.DataFrame:
    rows = pd.read_csv(path, dtype=str, keep_default_na=False)
    rows["text"] = (rows.title + " " + rows.description).str.strip() if "description" in rows else rows.title
    rows.attrs["folder"] = Path(path).parent
    return rows


class Svm:
    """scikit-learn: TF-IDF of words and characters, then a linear SVM."""

    def train(self, rows: pd.DataFrame, model: str) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.pipeline import make_pipeline, make_union
        from sklearn.svm import LinearSVC

        words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
        characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
        fitted = make_pipeline(make_union(words, characters), LinearSVC(C=0.5)).fit(rows.text, rows.category)
        Path(model).write_bytes(pickle.dumps(fitted))

    def classify(self, rows: pd.DataFrame, model: str) -> list[str]:
        return list(pickle.loads(Path(model).read_bytes()).predict(rows.text))


class FastText:
    """fastText with character n-grams, trained long enough for small sets."""

    def lines(self, rows: pd.DataFrame) -> list[str]:
        return [re.sub(r"\W+", " ", text.lower()) for text in rows.text]

    def train(self, rows: pd.DataFrame, model: str) -> None:
        import fasttext

        codes, names = pd.factorize(rows.category)
        Path(model + ".txt").write_text("".join(f"__label__{c} {t}\n" for c, t in zip(codes, self.lines(rows))))
        Path(model + ".names").write_bytes(pickle.dumps(list(names)))
        epochs = 50 if len(rows) < 50_000 else 10
        fasttext.train_supervised(
            model + ".txt",
            epoch=epochs,
            lr=1,
            wordNgrams=2,
            minn=3,
            maxn=5,
            dim=64,
            bucket=500_000,
            thread=2,
            verbose=0,
        ).save_model(model)

    def classify(self, rows: pd.DataFrame, model: str) -> list[str]:
        import fasttext

        names = pickle.loads(Path(model + ".names").read_bytes())
        labels, _ = fasttext.load_model(model).predict(self.lines(rows))
        return [names[int(label[0].removeprefix("__label__"))] for label in labels]


class Embeddings:
    """PyTorch: a sentence encoder and DINOv2-small at 224 px, side by side into a logistic regression."""

    def features(self, rows: pd.DataFrame) -> np.ndarray:
        import torch
        from PIL import Image
        from transformers import AutoModel, AutoTokenizer

        spanish = rows.attrs["folder"].name.endswith("-es")
        repo = "sentence-transformers/" + ("paraphrase-multilingual-MiniLM-L12-v2" if spanish else "all-MiniLM-L6-v2")
        tokenizer, encoder = AutoTokenizer.from_pretrained(repo), AutoModel.from_pretrained(repo).eval()
        texts, parts = list(rows.text), [torch.zeros(len(rows), 384)]
        with torch.inference_mode():
            for batch in torch.tensor([len(text) for text in texts]).argsort().split(32):
                tokens = tokenizer(
                    [texts[i] for i in batch], padding=True, truncation=True, max_length=96, return_tensors="pt"
                )
                parts[0][batch] = (encoder(**tokens).last_hidden_state * tokens.attention_mask[..., None]).sum(1)
            if "image" in rows:
                dino, found = AutoModel.from_pretrained("facebook/dinov2-small").eval(), []
                for start in range(0, len(rows), 16):
                    files = [rows.attrs["folder"] / name for name in rows.image[start : start + 16]]
                    pixels = np.stack([Image.open(f).convert("RGB").resize((224, 224)) for f in files]) / 255
                    pixels = (pixels - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
                    found.append(dino(torch.tensor(pixels, dtype=torch.float32).permute(0, 3, 1, 2)).pooler_output)
                parts.append(torch.cat(found))
            return torch.cat([torch.nn.functional.normalize(part) for part in parts], 1).numpy()

    def train(self, rows: pd.DataFrame, model: str) -> None:
        from sklearn.linear_model import LogisticRegression

        fitted = LogisticRegression(C=30, max_iter=500).fit(self.features(rows), rows.category)
        Path(model).write_bytes(pickle.dumps(fitted))

    def classify(self, rows: pd.DataFrame, model: str) -> list[str]:
        return list(pickle.loads(Path(model).read_bytes()).predict(self.features(rows)))


if __name__ == "__main__":
    name, action, source, model, *out = sys.argv[1:]
    peer, rows = {"svm": Svm, "fasttext": FastText, "embeddings": Embeddings}[name](), read(source)
    if action == "train":
        peer.train(rows, model)
    elif action == "encode":
        names = pd.DataFrame({"text": Path(model).read_text(encoding="utf-8").splitlines()})
        names.attrs["folder"] = rows.attrs["folder"]
        print(f"vectors {len(peer.features(rows)) + len(peer.features(names))}")
    else:
        rows["predicted_category"] = peer.classify(rows, model)
        rows.drop(columns="text").to_csv(out[0], index=False)
        if "category" in rows:
            print(f"accuracy {100 * (rows.predicted_category == rows.category).mean():.1f}")
