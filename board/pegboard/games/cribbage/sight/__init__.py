"""Playing cribbage by the cards that a camera sees. Every part is a pure function or a value.

    looks -> sightings -> account -+-> sums, doubts       on trust, and watched
                                   +-> find_hand, show    hands are checked
                                   +-> referee            the board pegs the play itself

`sightings` lists a deal's cards in the order that they came, through corrections, arms and tidying.
`memory` decides where one deal ends and the next begins, and is what a restart reads back.
`account` works out the starter, whose cards are whose, their order and the crib. Where the sightings leave
that open it gives every account that fits, and nothing is said that depends on which is true.
`watcher` is the door for the table.
"""
