from .core.errors import InputError as InputError
from .core.records import Mention as Mention
from .core.version import __version__ as __version__
from .embedding.embed import embed as embed
from .embedding.embedder import Embedder as Embedder
from .embedding.recipe import Recipe as Recipe
from .embedding.result import Embedding as Embedding
from .embedding.sources import Sources as Sources
from .embedding.space import Space as Space
from .embedding.terms import terms as terms
from .embedding.views import View as View
from .io.vectors import Vectors as Vectors
from .pipeline.encoding.encoder import Encoder as Encoder
from .pipeline.evaluation.comparison import evaluate as evaluate
from .pipeline.filtering.idiosyncrasy import idiosyncrasy as idiosyncrasy
from .suite.finished_run import open_run as open_run
from .tools.clustering import cluster as cluster
from .tools.expanding import expand as expand
from .tools.expanding import neighbours as neighbours
from .tools.labelling import label as label
from .tools.mapping import map_words as map_words
from .tools.ontology.accepting import accept as accept
from .tools.ontology.completing import complete as complete
from .tools.ontology.matching.matching import match as match
from .tools.ontology.placing import place as place
from .tools.vectorizer import WordVectorizer as WordVectorizer

map = map_words
