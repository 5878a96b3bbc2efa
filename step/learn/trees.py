"""Choose a head for each word so that each sentence is one tree. A root is its own head."""

import numpy as np

_NEVER = -1e9


def _tops(heads: np.ndarray, longest: int) -> np.ndarray:
    """Where following heads from each word ends: at a root, or somewhere in a cycle."""
    tops = heads
    for _ in range(longest.bit_length()):
        tops = tops[tops]
    return tops


def _mend(scores: np.ndarray, heads: np.ndarray, root: int) -> None:
    """Join each stray part to the root's, again and again by the change that costs least."""
    losses = scores[np.arange(len(heads)), heads][:, None] - scores
    while len(strays := np.unique((tops := _tops(heads, len(heads)))[tops != root])):
        joined = (tops == root).nonzero()[0]
        stray, head = divmod(int(losses[strays][:, joined].argmin()), len(joined))
        heads[strays[stray]] = joined[head]


def best_trees(scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """(sentences, words) heads, from (sentences, dependents, heads) scores, which are used up.

    The word that most prefers being the root is the root. The others take their best heads, and
    the few sentences that then have a cycle are mended.
    """
    count, length, _ = scores.shape
    words, sentences = np.arange(length), np.arange(count)
    is_padding = words >= lengths[:, None]
    scores += (is_padding * np.float32(_NEVER))[:, None]
    as_root = scores[:, words, words]
    scores[:, words, words] = _NEVER
    heads = scores.argmax(axis=2)
    leads = as_root - np.take_along_axis(scores, heads[:, :, None], 2)[:, :, 0]
    roots = np.where(is_padding, -np.inf, leads).argmax(axis=1)
    heads[sentences, roots] = roots
    bases = sentences[:, None] * length
    tops = _tops((heads + bases).ravel(), length)
    is_stray = (tops.reshape(count, length) != bases + roots[:, None]) & ~is_padding
    for sentence in is_stray.any(axis=1).nonzero()[0].tolist():
        own = slice(lengths[sentence])
        _mend(scores[sentence, own, own], heads[sentence, own], roots[sentence])
    return heads
