"""Model-written lines that a model is fitted to int8 on, and others that it is then tried on."""

# Each is cut to its number of tokens, so that its lines make one group.
CALIBRATION_TOKENS = 24
CALIBRATION = [
    "If you had only written, I should have met the coach; but nobody in this house ever thinks "
    "of telling me a thing.",
    "Who goes there? Stand back from the gate, all of you, or I'll call the watch and have the "
    "whole lot locked up!",
    "It is a curious fact that the mud on his boots was quite dry. We may suppose, then, that "
    "he came in before ten.",
    "Yes. No. I don't know! How can I tell what she wants, when she won't so much as look at me "
    "across the table?",
    "My father used to say that a promise was a kind of debt, and I have been paying this one "
    "for eleven long years.",
    "Pass the bread, Molly, and mind your sleeve. There's more soup in the pot, if the gentleman "
    "would care for some.",
    "God forgive me, I loved him--and I would do it all again to-morrow, though the whole parish "
    "stood by and stared.",
    "The committee regrets that it cannot consider your proposal until the accounts for last "
    "quarter have been examined by the bank.",
]

# Short, since a long quote averages its rounding away.
PROBE_TOKENS = 10
PROBES = [
    "I am sure I never said anything of the kind, sir.",
    "Where have you put the lamp? It was here at noon!",
    "Oh, dear me! What will become of us all now?",
    "You may tell him that the debt is paid, and welcome.",
    "Nay, lad, 'tis a cold night to be out on the moor.",
    "Three hundred a year, and the house in town besides.",
    "Hush--somebody is coming up the back stairs again.",
    "Well, well; we shall see what the morning brings us.",
]
