"""Skip-gram pretraining with negative sampling and subsampling (§4.2.3), through gensim."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from tqdm import tqdm

from quotex.support.errors import QuotexError
from quotex.support.settings import PretrainSettings
from quotex.support.storage import replacing
from quotex.text.tokens import normalise
from quotex.text.vectors import UNKNOWN

_LINE = 1000  # tokens: gensim cuts longer lines short


class _Progress(CallbackAny2Vec):
    def __init__(self, bar: tqdm) -> None:
        self.bar = bar

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.bar.update()


def pretrain(texts: Iterable[Sequence[str]], settings: PretrainSettings, output: Path) -> int:
    """Write vectors in the binary word2vec format, and return the size of the dictionary.

    Rare tokens become #UNK beforehand, so that it too gets a vector.
    """
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output.parent) as scratch:
        normalised = Path(scratch, "normalised")
        counts = _write_normalised(texts, normalised)
        kept = {form for form, count in counts.items() if count >= settings.min_count}
        if not kept:
            raise QuotexError("No token reaches pretrain.min_count. Lower it, or add text with TEXT=folder.")
        known = Path(scratch, "known")
        _hide_rare(normalised, kept, known)
        model = _trained(known, settings)
    with replacing(output) as draft:
        model.wv.save_word2vec_format(str(draft), binary=True)
    return len(model.wv)


def _write_normalised(texts: Iterable[Sequence[str]], path: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    with path.open("w", encoding="utf-8") as lines:
        for text in texts:
            forms = [normalise(word) for word in text]
            counts.update(forms)
            lines.writelines(" ".join(forms[at : at + _LINE]) + "\n" for at in range(0, len(forms), _LINE))
    return counts


def _hide_rare(source: Path, kept: set[str], target: Path) -> None:
    with source.open(encoding="utf-8") as lines, target.open("w", encoding="utf-8") as rewritten:
        for line in lines:
            forms = [form if form in kept else UNKNOWN for form in line.split()]
            rewritten.write(" ".join(forms) + "\n")


def _trained(text_file: Path, settings: PretrainSettings) -> Word2Vec:
    with tqdm(total=settings.epochs, desc="Skip-gram", unit="epoch", disable=None) as bar:
        return Word2Vec(
            corpus_file=str(text_file),
            sg=1,
            vector_size=settings.dimensions,
            window=settings.window,
            negative=settings.negatives,
            sample=settings.subsampling,
            min_count=1,
            epochs=settings.epochs,
            seed=settings.seed,
            workers=1,  # with more, the result depends on how threads are scheduled
            callbacks=[_Progress(bar)],
        )
