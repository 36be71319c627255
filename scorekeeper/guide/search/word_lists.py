"""Words that stand for no concept, by how a question that has them is read."""

# Alone, these tell no ruling from another. They still count beside their neighbours.
STOP_WORDS = set(
    """i you we do can is are it to of in if what and be that have with for on me us he she they them there
    this or so my our your his her their as at""".split()  # noqa: SIM905
)
OTHER_GAMES = set(
    """backgammon bingo blackjack bridge checkers chess cribbage dominoes euchre gin mahjong monopoly pinochle
    poker rummikub scrabble skipbo solitaire uno whist yahtzee""".split()  # noqa: SIM905
)

# Other forms that no ending explains.
FORMS = {
    "go": "went goin",
    "get": "got gotten gettin",
    "take": "took taken",
    "draw": "drew",
    "deal": "dealt delt",
    "lay": "laid layed",
    "throw": "threw thrown",
    "run": "ran",
    "win": "won",
    "hold": "held",
    "keep": "kept",
    "make": "made",
    "come": "came",
    "say": "said",
    "tell": "told",
    "sit": "sat",
    "lose": "lost loose",
    "buy": "bought",
    "have": "has had",
    "forget": "forgot",
    "freeze": "froze",
    "give": "gave given",
    "you": "u",
    "penalty": "penalties",
    "red": "rd",
    "black": "blk",
    "three": "thre tree",
}

# Known, so never taken for a misspelling or a strange word.
ORDINARY = """
a able about above absolutely abt accept act actually afraid after afternoon afterwards again ago agreed ahead
all allow almost along already alright also although always am among amount an and another answer any anybody
anyhow anymore anyone anything anyway apart app appear apply approach are arent argue arguing argument around
as at attempt aunt automatic automatically available aware away awful b back basically bc be because become
been before begin beginning behind being believe beside besides best bet better between beyond big bit both
bother bottom boy brain brand bring broke brother brought build bunch busy but by call came can cannot cant
care carry case cause certain chance change choice choose chose claims clarify clear close club colour come
common completely confuse consider continue correct could couldnt count couple course cousin cover crash crazy
curious current currently cuz dad daughter dear debate decide deep define definitely definition depend
describe detail determine did didnt differ difference different directly disagree dispute do does doesnt doing
done dont double doubt down dumb dunno during each earlier early earn easy effect eh either else end entire
equal especially even evening eventually ever every everybody everyone everything example except expect
experience explain extra face fact fail fair fall family far fast feel fella few fewer fight fill finally find
fine finish first fit fix folk follow for force form forward found four free friend friendly from full fun
further gain gal game generally get girl give glad go going gonna good gosh gotta grab granddaughter grandma
grandpa grandson great group guess guy had hafta half handle hang happen happy hard have havent he hear heard
heated heck hed hello help her here hers herself hes hey hi high higher highest him himself his hit hmm hold
home honest honestly hope how howd however howre hows hubby huge huh hurry husband hw i id idk if ill im
immediately important impossible in include inside insist insisting instance instantly instead interested into
involve is isnt issue it item itll its itself ive job jump just keep kid kind kinda knew know known lack lady
large last late lately later law lead leading learn leave left legal lemme less let lets like line list little
live lol long longer lose lost lot love low lower lowest luck main make man many mate matter may maybe me mean
meaning meant meet men mention middle might mind mine minute miss mom moment more mother much my myself n nah
nay near nearly neighbor neighbour neither nephew never new next nice niece night no nobody none nope normal
normally not note nothing notice now obligated obliged obviously occur of off offer often oh ok okay old on
once ones only onto opponent opposing option optional or order original other otherwise our ours out outside
outta over overall owe own pal part particular pass past people per period permitted piece plan play please
plenty pls plus plz position possible ppl prefer present pretty prevent previous prior probably problem
procedure proceed process proper properly provide purpose question quick quickly quite r raise rather rd reach
ready real really reason recall receive regard regarding regular relate remember remind remove repeat replace
require respond rest restrict restriction result return rid right rise rotate row rule s safe same save saw
say second seem seen sense separate separately serious settle several sez shall share she shed shes should
shouldnt side silly simple simply since single sir sister situation size slow small smart so some somebody
somehow someone something sometimes somewhere son soon sorry sort sound special specific split spot stand
standard start state stay step stick still stop straight strange strategy stuff stupid successful such
suddenly suggest suppose supposed sure swear swears switch system t tall taught technically term terms than
thank thanks that thatll thats the their theirs them then there theres these they theyd theyre theyve thing
think third this those though thought three through thus thx till time tip to today together told tonight too
top toward towards train treat trouble true truly try twice type typical typically um unable uncle understand
unless unsure until up update upon ur us use using usual usually valid various versus very view vs wait walk
wanna want warn was wasnt wat watch way we wed week weird well went were weve what whatd whatever whatre whats
when whenever whens whereas wheres wherever whether which while whn who whoa whod whoever whole whos whose why
wide wife will wise wish with within without woman women wonder wont word work worry worse worst would wouldnt
write wrote wut ya yall yay yeah year yep yes yesterday yet you young your youre yours yourself zero
"""

# Other subjects, and everyday words that are one letter from ours.
ELSEWHERE = """
account ache airport allergy appointment arthritis bake bank baseball basketball bathroom battery bed beer
bill bingo birthday blackjack boil bowl bridge bus cake camera capital car cat channel charger checkers chess
chicken christmas church coat coffee cold computer cook cookie cribbage cup dentist dinner disease doctor dog
door drink egg election email euchre exit flight food football garden gas glasses golf hat highway hockey
homework hotel hungry hurt inch infection itch joke knit laundry library light lottery lunch mahjong mail
market mayor meal medicine meeting meter mile milk minister money monopoly mount mountain mouth movie music
nap news novel oil ounce oven pain park parking password phone pie pill pinochle pizza plane plant poker pool
president price printer rain rash read recipe rent repair restaurant restroom ride salmon sandwich sang school
scrabble series shoe shop sing sleep snack snow soccer sock song sore sport stamp station store supper surgery
symptom syndrome tablet tax taxi tea television tennis thermostat ticket tire tired toilet traffic turtle tv
uber uno vacation virus volume water weather weight wifi window wine world yahtzee yard
"""
