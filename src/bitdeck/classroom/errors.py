"""What a class refuses."""

from bitdeck.problems import Problems
from bitdeck.text import later


class ClassProblem(Problems):
    NO_SUCH_CLASS = 404, later("There is no class with this code. It may have expired, or been deleted.")
    NOT_IN_CLASS = 403, later("This device is not in the class. Ask your teacher.")
    CLASS_LOCKED = 403, later("The class is locked. Ask your teacher to let you in.")
    CLASS_FULL = 409, later("The class is full: it takes {most} pupils.")
    NAME_TAKEN = 409, later("Someone in the class has that name already, or one that looks like it.")
    NO_SUCH_PUPIL = 404, later("This pupil is no longer in the class.")
    NOT_AT_DOOR = 404, later("This device is no longer waiting at the door.")
    NOT_PLAYING = 409, later("This pupil is not playing a game.")
    NO_SUCH_STEP = 422, later("The lesson has no such step.")
    NO_SUCH_GAME = 422, later("This table is not part of the class's latest games.")
    BAD_PASSPHRASE = 403, later("This server needs its passphrase to create a class. Ask whoever runs it.")
    TOO_MANY_CLASSES = 503, later("This server has as many classes as it can hold.")
    PAUSED = 409, later("The teacher has paused the class.")
    ACTIVITY_OVER = 409, later("The teacher has ended this game.")
    SEALED = 403, later("Other tables are still playing these cards. This opens when they have all finished.")
