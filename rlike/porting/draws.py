"""Which of a script's code draws random numbers, however deep in its functions."""

from collections import defaultdict

from rlike.language.syntax import Apply, Name, Node
from rlike.porting.library import find_function
from rlike.porting.sugar import ASSIGNMENTS, bare, is_call, is_form, word_of
from rlike.porting.survey import Survey, walk

DRAWING = frozenset(
    {"rnorm", "runif", "rbinom", "rpois", "rexp", "rgamma", "rchisq", "rt", "mvrnorm", "jitter"}
    | {"sample", "sample.int", "set.seed", "max.col", "boot", "cv.glm", "initial_split"}
    | {"createDataPartition", "createFolds", "kmeans", "Mclust", "mclustBIC", "cv.glmnet"}
    | {"knn", "knn.cv", "pcr", "plsr", "nnet", "neuralnet", "cv.tree", "randomForest", "gbm"}
    | {"gbm.fit", "xgboost", "xgb.train", "xgb.cv"}
)
"""rlike's functions that draw, or start the stream anew."""
_UNSEEN = "*unseen*"
"""Stands for every function that is called through a parameter, a list or another name."""


class Draws:
    def __init__(self, survey: Survey) -> None:
        self.definitions = survey.definitions
        self._variables = survey.assigned | survey.parameters
        self._functions = survey.function_names
        callers: defaultdict[str, set[str]] = defaultdict(set)
        for name, definitions in survey.definitions.items():
            for callee in set().union(*map(self._callees, definitions)):
                callers[callee].add(name)
        for value in filter(self._is_function, _handed_on(survey.nodes)):
            for callee in self._callees(value):
                callers[callee].add(_UNSEEN)
        self._drawing = set(DRAWING)
        found = list(DRAWING)
        for name in found:
            found += callers[name] - self._drawing
            self._drawing |= callers[name]

    def in_code(self, node: Node) -> bool:
        """Whether computing `node` may draw. To name or write a function is not yet to call it."""
        is_call_ = isinstance(inner := bare(node), Apply) and inner.head != "function"
        return is_call_ and self.when_called(node)

    def when_called(self, node: Node) -> bool:
        return not self._drawing.isdisjoint(self._callees(node))

    def by_call(self, node: Apply) -> bool:
        """Whether this call may draw, leaving aside the code of its arguments."""
        return not self._drawing.isdisjoint(self._called_by(node))

    def is_own(self, node: Apply) -> bool:
        """Whether this calls a function of the script's, not of rlike's."""
        return node.head in self._functions or self._called_by(node)[0] == _UNSEEN

    def _is_function(self, node: Node) -> bool:
        if isinstance(node, Name):
            return node.text in self._functions or node.text not in self._variables
        return is_call(node, "function")

    def _callees(self, node: Node) -> set[str]:
        if name := word_of(node):
            return {self._callee(name)}
        calls = (x for x in walk([node], into_functions=True) if isinstance(x, Apply))
        return {name for each in calls for name in self._called_by(each)}

    def _called_by(self, node: Apply) -> list[str]:
        """The callee, and any function that it is given by name to call."""
        if isinstance(node.function, Apply) and node.function.head == "::":
            return [word_of(node.function.operands[-1]) or ""] if node.function.operands else [""]
        given = filter(None, map(word_of, node.operands if _calls_back(node) else ()))
        named = [x for x in given if x in self._functions or x not in self._variables]
        return [self._callee(node.head), *named]

    def _callee(self, name: str) -> str:
        is_variable = name in self._variables and name not in self._functions
        return _UNSEEN if not name or (is_variable and find_function(name) is None) else name


def _calls_back(node: Apply) -> bool:
    function = find_function(node.head)
    return function is not None and function.function_parameter is not None


def _handed_on(nodes: list[Node]) -> list[Node]:
    """The values that go elsewhere than to a function's own name, or to `sapply` and its kin."""
    values: list[Node] = []
    for node in nodes:
        if isinstance(node, Apply) and not _calls_back(node):
            is_definition = is_form(node, *ASSIGNMENTS) and isinstance(node.operands[0], Name)
            is_definition = is_definition and is_call(node.operands[1], "function")
            values += [] if is_definition or node.head in ("~", "$", "library") else node.operands
    return values
