"""What a class refuses."""

from bitdeck.core.errors import BitdeckError
from bitdeck.text import _, later

SENTENCES = {
    "no_such_class": later("There is no class with this code. It may have expired, or been deleted."),
    "teacher_only": later("Only the teacher's link opens this."),
    "not_in_class": later("This device is not in the class. Ask your teacher."),
    "class_locked": later("The class is locked. Ask your teacher to let you in."),
    "class_full": later("The class is full: it takes {most} pupils."),
    "bad_name": later("A name has at most {length} characters."),
    "name_taken": later("Someone in the class has that name already."),
    "no_such_pupil": later("This pupil is no longer in the class."),
    "no_such_step": later("The lesson has no such step."),
    "no_such_game": later("This table is not part of the class's latest games."),
    "bad_passphrase": later("This server needs its passphrase to create a class. Ask whoever runs it."),
    "too_many_classes": later("This server has as many classes as it can hold."),
    "paused": later("The teacher has paused the class."),
    "activity_over": later("The teacher has ended this game."),
    "class_table": later("At a class's table, the teacher decides that."),
    "sealed": later("Other tables are still playing these cards. This opens when they have all finished."),
}


class ClassError(BitdeckError):
    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code, self.facts = code, facts

    def __str__(self) -> str:
        return _(SENTENCES[self.code], **self.facts)
