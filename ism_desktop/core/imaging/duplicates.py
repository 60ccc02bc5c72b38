"""Tell which pictures show one and the same part."""

import cv2
import numpy as np
import scipy

from ism_desktop.core.imaging.depth import to_grey
from ism_desktop.core.imaging.geometry import resize
from ism_desktop.core.method.subspace import unit
from ism_desktop.core.records import Array, Pixels

_NOISE = 0.008
_NEIGHBOURS = 10
_GAP = 0.4


def likeness(pixels: Pixels) -> Array:
    """A unit vector of the picture's coarse texture, which exposure does not change."""
    small = cv2.resize(to_grey(resize(pixels, (128, 128))).astype(np.float32), (32, 32), interpolation=cv2.INTER_AREA)
    # Edges are the same on every part, and clipping them leaves the say to the surface, which is each part's own.
    texture = (small / max(float(small.mean()), 1) * 50).astype(np.float32)
    texture = (texture - cv2.GaussianBlur(texture, (0, 0), 1)).clip(-1, 1)
    return unit(np.append(texture.ravel(), np.float32(0.1)))  # The constant makes blank pictures alike.


def group_parts(likenesses: Array) -> Array:
    """A part number for each picture, counted from 0.

    Two pictures show one part if they differ by little more than sensor noise (a burst), or if they are far nearer
    to each other than either is to its tenth neighbour (one part photographed again).
    """
    neighbours, distances = _nearest(likenesses)
    bursts = _components(neighbours, distances < _NOISE)
    first = np.unique(bursts, return_index=True)[1]
    if len(first) <= _NEIGHBOURS:
        return bursts
    neighbours, distances = _nearest(likenesses[first])
    usual = distances.max(axis=1)
    parts: Array = _components(neighbours, distances < _GAP * np.minimum(usual[:, None], usual[neighbours]))[bursts]
    return parts


def _nearest(vectors: Array) -> tuple[Array, Array]:
    """Each vector's nearest neighbours, itself included, and 1 - cosine to them."""
    count = min(_NEIGHBOURS + 1, len(vectors))
    neighbours, distances = [], []
    for start in range(0, len(vectors), 512):
        block = 1 - vectors[start : start + 512] @ vectors.T
        neighbours.append(np.argpartition(block, count - 1, axis=1)[:, :count].copy())
        distances.append(np.take_along_axis(block, neighbours[-1], axis=1))
    return np.concatenate(neighbours), np.concatenate(distances)


def _components(neighbours: Array, linked: Array) -> Array:
    pictures = np.nonzero(linked)[0]
    links = scipy.sparse.coo_array(
        (np.ones(len(pictures)), (pictures, neighbours[linked])), shape=(len(linked), len(linked))
    )
    labels: Array = scipy.sparse.csgraph.connected_components(links, directed=False)[1]
    return labels
