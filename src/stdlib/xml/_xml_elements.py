"""Elements, and building a tree of them from events."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


def _checked(element: Any) -> Any:
    if not isinstance(element, Element):
        raise TypeError(f"expected an Element, not {type(element).__name__}")
    return element


class Element:
    __slots__ = ("tag", "attrib", "text", "tail", "_children", "__weakref__")
    __is_builtin__ = True

    def __init__(self, tag: Any, /, attrib: Any = (), **extra: Any) -> None:
        if attrib != () and not isinstance(attrib, dict):
            raise TypeError(f"Element() argument 2 must be dict, not {type(attrib).__name__}")
        self.tag, self.attrib = tag, {**attrib, **extra} if attrib else extra
        self.text: Any = None
        self.tail: Any = None
        self._children: list[Any] = []

    def __repr__(self) -> str:
        return f"<Element {self.tag!r} at {id(self):#x}>"

    def makeelement(self, tag: Any, attrib: dict[Any, Any], /) -> Element:
        return Element(tag, attrib)

    def __copy__(self) -> Element:
        made = Element(self.tag)
        made.attrib, made.text, made.tail, made._children = self.attrib, self.text, self.tail, self._children[:]
        return made

    def __len__(self) -> int:
        return len(self._children)

    def __bool__(self) -> bool:
        from warnings import warn

        advice = "Use specific 'len(elem)' or 'elem is not None' test instead."
        message = f"Testing an element's truth value will always return True in future versions.  {advice}"
        warn(message, DeprecationWarning, stacklevel=1)
        return bool(self._children)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._children)

    def __getitem__(self, index: Any) -> Any:
        try:
            return self._children[index]
        except IndexError:
            raise IndexError("child index out of range") from None
        except TypeError:
            raise TypeError("element indices must be integers") from None

    def __setitem__(self, index: Any, element: Any) -> None:
        self._children[index] = list(map(_checked, element)) if isinstance(index, slice) else _checked(element)

    def __delitem__(self, index: Any) -> None:
        del self._children[index]

    def append(self, subelement: Any, /) -> None:
        if not isinstance(subelement, Element):
            raise TypeError(f"append() argument must be xml.etree.ElementTree.Element, not {type(subelement).__name__}")
        self._children.append(subelement)

    def extend(self, elements: Iterable[Any], /) -> None:
        self._children += list(map(_checked, elements))

    def insert(self, index: int, subelement: Any, /) -> None:
        self._children.insert(index, _checked(subelement))

    def remove(self, subelement: Any, /) -> None:
        if subelement not in self._children:
            raise ValueError(f"{subelement!r} not in {self!r}")
        self._children.remove(subelement)

    def clear(self) -> None:
        self.attrib, self.text, self.tail = {}, None, None
        # In place, so that a walk that is under way does not go on into them.
        self._children.clear()

    def get(self, key: Any, default: Any = None) -> Any:
        return self.attrib.get(key, default)

    def set(self, key: Any, value: Any, /) -> None:
        self.attrib[key] = value

    def keys(self) -> list[Any]:
        return list(self.attrib)

    def items(self) -> list[Any]:
        return list(self.attrib.items())

    def findall(self, path: Any, namespaces: Any = None) -> list[Any]:
        if namespaces is None and type(path) is str and path.isidentifier():
            return [child for child in self._children if child.tag == path]
        from _xml_paths import select

        return select(self, path, namespaces)

    def iterfind(self, path: Any, namespaces: Any = None) -> Iterator[Any]:
        return iter(self.findall(path, namespaces))

    def find(self, path: Any, namespaces: Any = None) -> Any:
        if namespaces is None and type(path) is str and path.isidentifier():
            for child in self._children:
                if child.tag == path:
                    return child
            return None
        found = self.findall(path, namespaces)
        return found[0] if found else None

    def findtext(self, path: Any, default: Any = None, namespaces: Any = None) -> Any:
        found = self.find(path, namespaces)
        return default if found is None else "" if found.text is None else found.text

    def iter(self, tag: Any = None) -> Iterator[Any]:
        return _Descent(self, None if tag == "*" else tag)

    def itertext(self) -> Iterator[str]:
        texts: list[str] = []
        pending: list[Any] = [self]
        while pending:
            if not isinstance(item := pending.pop(), Element):
                texts += [item] if item else []
            elif item.tag is None or isinstance(item.tag, str):
                for child in reversed(item._children):
                    pending += child.tail, child
                pending.append(item.text)
        return iter(texts)


class _Descent:
    """In the order of the document. It sees the children that an element has once that has been given."""

    __slots__ = ("levels", "tag")

    def __init__(self, top: Element, tag: Any) -> None:
        self.levels, self.tag = [iter([top])], tag

    def __iter__(self) -> _Descent:
        return self

    def __next__(self) -> Element:
        levels, tag = self.levels, self.tag
        while levels:
            for element in levels[-1]:
                levels.append(iter(element._children))
                if tag is None or element.tag == tag:
                    return element
                break
            else:
                levels.pop()
        raise StopIteration


def SubElement(parent: Element, tag: Any, /, attrib: Any = (), **extra: Any) -> Element:
    child = Element(tag, attrib, **extra)
    parent.append(child)
    return child


def Comment(text: str | None = None) -> Element:
    element = Element(Comment)
    element.text = text
    return element


def ProcessingInstruction(target: str, text: str | None = None) -> Element:
    element = Element(ProcessingInstruction)
    element.text = f"{target} {text}" if text else target
    return element


class QName:
    def __init__(self, text_or_uri: str, tag: str | None = None) -> None:
        self.text = f"{{{text_or_uri}}}{tag}" if tag else text_or_uri

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text!r}>"

    def __hash__(self) -> int:
        return hash(self.text)

    def __eq__(self, other: Any) -> Any:
        return self.text == getattr(other, "text", other)

    def __lt__(self, other: Any) -> Any:
        return self.text < getattr(other, "text", other)

    def __le__(self, other: Any) -> Any:
        return self.text <= getattr(other, "text", other)

    def __gt__(self, other: Any) -> Any:
        return self.text > getattr(other, "text", other)

    def __ge__(self, other: Any) -> Any:
        return self.text >= getattr(other, "text", other)


class TreeBuilder:
    def __init__(
        self,
        element_factory: Any = None,
        *,
        comment_factory: Any = None,
        pi_factory: Any = None,
        insert_comments: bool = False,
        insert_pis: bool = False,
    ) -> None:
        self._factories = element_factory or Element, comment_factory or Comment, pi_factory or ProcessingInstruction
        self.insert_comments, self.insert_pis = insert_comments, insert_pis
        self._open: list[Any] = []
        self._texts: list[str] = []
        self._root: Any = None
        # The text so far is its own if it is still open, and else its tail.
        self._last: Any = None

    def _place_text(self) -> None:
        if self._open and self._last is self._open[-1]:
            self._last.text = "".join(self._texts)
        elif self._last is not None:
            self._last.tail = "".join(self._texts)
        self._texts = []

    def data(self, data: str, /) -> None:
        self._texts.append(data)

    def start(self, tag: Any, attrs: dict[Any, Any], /) -> Any:
        if self._texts:
            self._place_text()
        self._last = element = self._factories[0](tag, attrs)
        if self._open:
            self._open[-1].append(element)
        elif self._root is None:
            self._root = element
        self._open.append(element)
        return element

    def end(self, tag: Any, /) -> Any:
        if self._texts:
            self._place_text()
        self._last = self._open.pop()
        return self._last

    def _single(self, element: Any, is_inserted: bool) -> Any:
        if is_inserted and self._open:
            if self._texts:
                self._place_text()
            self._last = element
            self._open[-1].append(element)
        return element

    def comment(self, comment: str, /) -> Any:
        return self._single(self._factories[1](comment), self.insert_comments)

    def pi(self, target: str, text: str | None = None, /) -> Any:
        return self._single(self._factories[2](target, text), self.insert_pis)

    def close(self) -> Any:
        return self._root
