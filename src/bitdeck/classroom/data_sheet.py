"""All that is stored, in a school's words. A test holds it to the schema, column by column."""

from bitdeck.text import later

# Under each heading: a sentence, and the columns that it stands for.
STORED = {
    later("About a class"): {
        later("Its code, title and language; hashes of the teacher's and the projector's links."): (
            "classes: code title language teacher_hash projector_hash"
        ),
        later(
            "Its settings, activity, lesson plan and step, what is projected, and a tournament's shuffle."
        ): (
            "classes: locked paused typed_names shows_names shows_ranking activity lesson step projected "
            "shuffle"
        ),
        later(
            "Counts of changes, activities, rounds and pupils; when the lesson and the activity began, the "
            "last pause ended and the teacher last acted."
        ): (
            "classes: version activities round joined lesson_began_at activity_began_at resumed_at taught_at"
        ),
    },
    later("About a pupil"): {
        later(
            "A number, an alias or a typed name, and a hash of the device's random token."
        ): "pupils: code number name token_hash",
        later(
            "The same for a device at the door, with when it came and whether its pupil was here before."
        ): "classes: knocks",
        later(
            "When the device joined, came back, was last connected and last used, and if it is unattended; "
            "the wrong tries in a row."
        ): "pupils: joined_at arrived_at seen_at tried_at walked_off misses just_missed",
        later(
            "Progress: lesson steps, puzzle levels and counts, and how likely each misconception is."
        ): "pupils: progress",
        later(
            "The last 2,000 answers: time, game, topic, right or wrong and, if wrong, the task and a likely"
            " misconception."
        ): ("answers: id code pupil at game topic correct misconception position"),
    },
    later("About a game"): {
        later("Who played which game with whom, when, in which round, the result, and if a bot stood in."): (
            "sittings: code table round leg game contest pupils began_at ended_at results stand_ins"
        ),
        later(
            "Its table's rules, settings, shuffle, state and times. Only the latest round's tables are kept."
        ): (
            "tables: code room game options seed shuffle host_hash pace lots hints work_it_out offer version "
            "takebacks hinted late resigned rematch changed_at bot_due_at"
        ),
        later("At that table: each seat's name, hashes of its tokens, and when it was last seen."): (
            "seats: code seat place bot name token_hash return_hash host seen_at wants_rematch learner"
        ),
        later("At that table: the moves."): "moves: code number move version",
        later(
            "At that table: the moves that the rules refused."
        ): "refusals: code version move after seat refusal",
    },
    later("Outside a class"): {
        later(
            "Whoever learns alone has the same progress, under a hash of a random code, for 180 days after "
            "its last use."
        ): ("learners: key progress seen_at same_as"),
        later("That something deleted is still to be wiped from the file, but not what."): "wipes: id",
    },
}
