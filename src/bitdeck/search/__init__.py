"""Tree search that knows no game. All but `rating` import Numba, so import them late."""
