# What `scenes.py` builds its narration from. Model-written.
# A verb is given as: after "I" / after "she" / in the past.
women: >-
  Aiko Bryony Chiara Delphine Esi Farah Greer Hana Ines Jolene Keisha Leilani Marisol Nia Odalys
  Paloma Quinn Rhiannon Saoirse Tamsin Uma Vesna Wren Ximena Yara Zadie Chloe Harper Megan Lexi
  Adaeze Sunita Mei Ingrid Ayla Thandi Kirsty Dot Sloane Raven
men: >-
  Anselm Bao Caleb Dmitri Emeka Finn Goran Hamza Idris Jax Kenji Luca Malik Nikhil Oskar Pavel
  Rhys Santiago Tariq Ulises Vikram Wes Xavi Yusuf Zeke Tyler Connor Josh Dev Cormac Thabo Hiro
  Arjun Sven Kofi Ash Rook Deshawn Marco Eli
roles:
  F: [the waitress, the nurse, the landlady, the woman, the girl, the receptionist, the widow]
  M: [the driver, the guard, the barman, the man, the boy, the mechanic, the priest, the farmer]
relations:
  F: [my mother, my aunt, my wife, my daughter, Mom, Gran]
  M: [my father, my brother, my uncle, my husband, Dad, Grandpa]
speech:
  - say/says/said
  - say/says/said
  - say/says/said
  - say/says/said
  - add/adds/added
  - whisper/whispers/whispered
  - mutter/mutters/muttered
  - reply/replies/replied
  - offer/offers/offered
  - manage/manages/managed
  - insist/insists/insisted
  - huff/huffs/huffed
  - tell/tells/told {them}
beats:
  - laugh/laughs/laughed
  - shrug/shrugs/shrugged
  - swallow/swallows/swallowed
  - hesitate/hesitates/hesitated
  - blink/blinks/blinked
  - wince/winces/winced
  - smile/smiles/smiled at {other}
  - look/looks/looked at {other}
  - turn/turns/turned to {other}
  - stare/stares/stared at the floor
  - nudge/nudges/nudged {other} with an elbow
  - follow/follows/followed {other} into the corridor
  - take/takes/took the bag from {other}
  - roll/rolls/rolled {own} eyes
  - fold/folds/folded {own} arms
  - bite/bites/bit {own} lip
  - clear/clears/cleared {own} throat
  - check/checks/checked {own} watch
  - zip/zips/zipped up {own} jacket
  - push/pushes/pushed {own} plate away
  - run/runs/ran a hand through {own} hair
  - lean/leans/leaned against the fridge
  - pick/picks/picked at the label on the bottle
  - start/starts/started the engine
  - close/closes/closed the laptop
  - kick/kicks/kicked a stone along the path
  - pour/pours/poured another glass
  - drop/drops/dropped into the nearest seat
  - get/gets/got up
  - come/comes/came in from the yard
  - let/lets/let out a long breath
  - think/thinks/thought about it for a second
  - wait/waits/waited until the lorry had gone by
  - don't/doesn't/didn't move
  - am/is/was already at the window
  - am/is/was quiet for a while
silences:
  - say/says/said nothing
  - don't/doesn't/didn't answer
  - keep/keeps/kept walking
  - look/looks/looked away
asides:
  - A car goes by outside.|A car went by outside.
  - Somewhere a radio is playing.|Somewhere a radio was playing.
  - The lights flicker.|The lights flickered.
  - It has started to snow.|It had started to snow.
  - The notice on the gate reads “{sign}” in red letters.|The notice on the gate read “{sign}” in red letters.
  - There is a card in the window that says “{sign}.”|There was a card in the window that said “{sign}.”
  - The label says, “{sign},” and nothing else.|The label said, “{sign},” and nothing else.
  - A van marked “{sign}” pulls out.|A van marked “{sign}” pulled out.
  - The song is “{sign},” again.|The song was “{sign},” again.
  - The poster behind the till says “{sign}.”|The plaque by the steps said “{sign}.”
signs: [Keep Out, Back in Five Minutes, Fresh Eggs, Rooms to Let, Blue Moon, Staff Only, Lowe Brothers, This Way Up]
