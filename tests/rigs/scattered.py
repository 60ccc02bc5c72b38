"""Parts that lie anywhere and at any angle on a belt, and loose pieces beside them."""

import cv2
import numpy as np

SIZE = 900, 700


def plate(simulation, number):
    drawn = simulation.plate(number)
    return cv2.convertScaleAbs(np.dstack([drawn.colours, 255 * drawn.solid]))


def belt(random, grey=70, texture=3.0, furnished=False):
    """A furnished one has a guide rail and a mark, which tremble with the camera."""
    weave = cv2.blur(random.standard_normal(SIZE[::-1], np.float32), (5, 5))
    ground = grey + 5 * texture * weave
    if furnished:
        shake = int(random.integers(-1, 2))
        ground[14 + shake : 44 + shake] = 170
        cv2.circle(ground, (860 + shake, 660), 12, 15, cv2.FILLED)
    return cv2.merge([ground] * 3)


def lay(ground, part, centre, degrees, shadow=0.4):
    matrix = cv2.getRotationMatrix2D((part.shape[1] / 2, part.shape[0] / 2), degrees, 1)
    matrix[:, 2] += np.subtract(centre, (part.shape[1] / 2, part.shape[0] / 2))
    laid = cv2.warpAffine(part, matrix, SIZE).astype(np.float32)
    cover = laid[..., 3] / 255
    shade = 1 - shadow * cv2.blur(np.roll(cover, (14, 12), axis=(0, 1)), (15, 15))
    return cv2.blendLinear(laid[..., :3].copy(), ground * shade[..., None], cover, 1 - cover)


def scattered(part, seed, grey=70, texture=3.0, furnished=False):
    random = np.random.default_rng(seed)
    centre = np.divide(SIZE, 2) + random.uniform(-1, 1, 2) * (130, 35) + (0, 15)
    picture = lay(belt(random, grey, texture, furnished), part, centre, random.uniform(0, 360))
    return cv2.convertScaleAbs(picture, alpha=random.uniform(0.93, 1.07))


def with_piece(pixels, seed, radius_px, greys, gap_px):
    """A round piece that differs from its ground by `greys`, about `gap_px` from the nearest thing in view."""
    smooth = cv2.blur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (7, 7))
    things = (abs(smooth - np.median(smooth[[3, -3]])) > 42).astype(np.uint8)
    cv2.fillPoly(things, cv2.findContours(things, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], 1)
    room = cv2.distanceTransform(1 - things, cv2.DIST_L2, 5)[radius_px:-radius_px, radius_px:-radius_px]
    places = np.argwhere(abs(room - min(gap_px + radius_px, room.max())) < 2)[:, ::-1] + radius_px
    place = np.random.default_rng(seed).choice(places).tolist()
    piece = cv2.circle(np.zeros(smooth.shape, np.float32), place, radius_px, greys, cv2.FILLED)
    return (pixels + piece[..., None]).clip(0, 255).astype(np.uint8), place


def with_neighbour(pixels, part, share=0.2):
    """Another part with this share of its length in view, at the side that has more room."""
    columns = np.flatnonzero(part[..., 3].max(axis=0) > 128)
    beyond = part.shape[1] / 2 - columns[-1] + share * np.ptp(columns)
    left, right = (half.std() for half in np.hsplit(pixels[60:], 2))
    centre, degrees = ((beyond, 350), 0) if left < right else ((SIZE[0] - beyond, 350), 180)
    return cv2.convertScaleAbs(lay(pixels.astype(np.float32), part, centre, degrees))
