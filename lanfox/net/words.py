"""A few words made from a key, so that people can tell two laptops apart by reading aloud."""

from lanfox.crypto.hashing import digest

_ONE_FOR_EACH_BYTE = """
    acorn alder almond anchor anvil apple apron arrow aspen autumn badger bagel bamboo banjo barley barn
    basil basket beacon beaver beetle bell berry birch bison bonnet boot bread breeze brick bridge brook
    broom bucket bugle butter button cabin cactus camel candle canoe carrot castle cedar cellar chalk cheese
    cherry cider cliff cloud clover cobweb cocoa comet copper coral corn cotton crane crow daisy dawn dingo
    donkey dove dragon drum duck dune eagle elbow elm ember falcon fence fern ferry fiddle field fig finch
    flag flute forge frog frost garden garlic gate gecko ginger goat goose grape gravel gull hammer harp hay
    hazel hedge heron hill hive holly honey horse igloo iris island ivy jacket jam jelly jigsaw kayak kettle
    kite kitten kiwi koala ladder lake lamb lark leaf lemon lentil lilac lily lizard llama lotus magnet
    mango maple marble meadow melon mill mint mitten mole moon moss mouse muffin mule nest nettle newt
    noodle nutmeg oak ocean olive onion orange otter owl oyster paddle panda parrot peach pebble pencil
    pepper piano pickle pigeon pillow pine planet plum pocket pond pony poppy potato puddle puffin quail
    quilt rabbit radish rain raven ribbon rice river robin rocket rope rose ruby saddle sage salmon scarf
    seed shadow sheep shell shovel silver sled snail snow sock spider spoon spring spruce squash stable star
    stone storm straw sugar summer swan teapot thorn tiger toad toffee tomato tower trout tulip turnip
    turtle valley velvet violet waffle wagon walnut walrus wasp weasel whale wheat willow window winter wolf
    wool wren yak yarn zebra
"""
WORDS = _ONE_FOR_EACH_BYTE.split()


def key_words(key: bytes) -> str:
    """Three words, of at most 20 characters in all."""
    return " ".join(WORDS[byte] for byte in digest("key words", key)[:3])
