"""What moves in a stream of frames: the empty belt, the parts on it, and changes of scene."""
