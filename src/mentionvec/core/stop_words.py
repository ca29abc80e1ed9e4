"""English function words. scikit-learn's list won't do: it has nouns such as "fire", "bill" and "system"."""

_BY_CLASS = (
    "a an the this that these those each every either neither some any no all both few many much more most less least "
    "several such other another own same one",
    "i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers "
    "herself it its itself they them their theirs themselves someone somebody something anyone anybody anything "
    "everyone everybody everything none nobody nothing",
    "who whom whose which what whoever whatever whichever when where why how whenever wherever whereas whereby",
    "am is are was were be been being have has had having do does did doing can could may might must shall should "
    "will would cannot",
    "about above across after against along among amongst around as at before behind below beneath beside besides "
    "between beyond by despite down during except for from in inside into near of off on onto out outside over per "
    "since than through throughout till to toward towards under until up upon via with within without",
    "and or nor but yet so if unless because although though while whether",
    "not also only just very too even ever never always often sometimes again already still then there here now once "
    "thus hence therefore however otherwise rather quite almost etc",
)
STOP_WORDS = frozenset(" ".join(_BY_CLASS).split())
