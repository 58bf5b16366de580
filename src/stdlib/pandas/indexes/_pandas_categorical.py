"""`Categorical`, `CategoricalIndex` and the `.cat` accessor."""

from _pandas_arrays import ExtensionArray, wrap
from _pandas_build import column_for_codes, concat_columns, make_column
from _pandas_categories import categories_column, categorize
from _pandas_column import Plain
from _pandas_dtypes import CategoricalDtype, pandas_dtype
from _pandas_index import Index, as_index
from _pandas_support import Mixin, is_dict_like, is_list_like, listed, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Categorical", "CategoricalIndex"]


def _dtype_from(categories: Any, ordered: Any, dtype: Any) -> Any:
    if dtype is None or dtype == "category" and isinstance(dtype, str):
        return CategoricalDtype(categories, ordered)
    if categories is not None or ordered is not None:
        raise ValueError("Cannot specify `categories` or `ordered` together with `dtype`.")
    return pandas_dtype(dtype)


class CategoryMethods(Mixin):
    """What all three offer. Each has a `_column`, and wraps a new one with `_like`."""

    @property
    def categories(self) -> Any:
        return self._column.dtype.categories._view()

    @property
    def ordered(self) -> Any:
        return self._column.dtype.ordered

    @property
    def codes(self) -> Any:
        return Plain(self._column.data).to_numpy()

    def _with_categories(self, categories: Any, ordered: Any = None) -> Any:
        return self._like(categorize(self._column, CategoricalDtype(categories, ordered)))

    def as_ordered(self) -> Any:
        return self._with_categories(None, True)

    def as_unordered(self) -> Any:
        return self._with_categories(None, False)

    def set_categories(self, new_categories: Any, ordered: Any = None, rename: Any = False) -> Any:
        if not rename:
            return self._with_categories(new_categories, ordered)
        categories, codes = CategoricalDtype(new_categories).categories, self._column.data
        return self._like(
            categories_column(
                np.where(codes < len(categories), codes, -1), categories, self.ordered if ordered is None else ordered
            )
        )

    def rename_categories(self, new_categories: Any) -> Any:
        if is_dict_like(new_categories):
            new_categories = [new_categories.get(label, label) for label in self.categories]
        elif callable(new_categories):
            new_categories = [new_categories(label) for label in self.categories]
        if len(new_categories) != len(self.categories):
            raise ValueError("new categories need to have the same number of items as the old categories!")
        return self.set_categories(new_categories, rename=True)

    def reorder_categories(self, new_categories: Any, ordered: Any = None) -> Any:
        if len(new_categories) != len(self.categories) or len(self.categories.difference(new_categories)):
            raise ValueError("items in new_categories are not the same as in old categories")
        return self._with_categories(new_categories, ordered)

    def add_categories(self, new_categories: Any) -> Any:
        added = listed(new_categories)
        repeated = set(added) & set(self.categories)
        if repeated:
            raise ValueError(f"new categories must not include old categories: {repeated}")
        return self._with_categories(self.categories.append(as_index(added)))

    def remove_categories(self, removals: Any) -> Any:
        removed = as_index(listed(removals)).dropna()
        unknown = set(removed) - set(self.categories)
        if unknown:
            raise ValueError(f"removals must all be in old categories: {unknown}")
        return self._with_categories(self.categories.difference(removed, sort=False if self.ordered else None))

    def remove_unused_categories(self) -> Any:
        codes = self._column.data
        return self._with_categories(
            self.categories[np.bincount(codes[codes >= 0], minlength=len(self.categories)) > 0]
        )


class Categorical(CategoryMethods, ExtensionArray):
    """Values drawn from a fixed set of categories."""

    def __init__(
        self, values: Any, categories: Any = None, ordered: Any = None, dtype: Any = None, copy: Any = True
    ) -> None:
        if not is_list_like(values):
            raise TypeError("Categorical input must be list-like")
        self._column = categorize(column_for_codes(values), _dtype_from(categories, ordered, dtype))

    @classmethod
    def from_codes(
        cls, codes: Any, categories: Any = None, ordered: Any = None, dtype: Any = None, validate: Any = True
    ) -> Any:
        dtype, codes = _dtype_from(categories, ordered, dtype), np.asarray(codes)
        if dtype.categories is None:
            raise ValueError("The categories must be provided in 'categories' or 'dtype'. Both were None.")
        if len(codes) and codes.dtype.kind not in "iu":
            raise ValueError("codes need to be array-like integers")
        if len(codes) and (codes.min() < -1 or codes.max() >= len(dtype.categories)):
            raise ValueError("codes need to be between -1 and len(categories)-1")
        return wrap(cls, categories_column(codes, dtype.categories, dtype.ordered))

    def map(self, mapper: Any, na_action: Any = None) -> Any:
        column = pd.Series(self).map(mapper, na_action)._column
        return column.public() if column.kind == "C" else as_index(column.public())

    def set_ordered(self, value: Any) -> Any:
        return self._with_categories(None, value)

    def check_for_ordered(self, op: Any) -> None:
        self._column.require_order(op)

    def notna(self) -> Any:
        return ~self.isna()

    def isnull(self) -> Any:
        return self.isna()

    notnull = notna

    def sort_values(self, *, inplace: Any = False, ascending: Any = True, na_position: Any = "last") -> Any:
        result = self.take(self.argsort(ascending=ascending, na_position=na_position))
        if not inplace:
            return result
        self._column = result._column
        return None

    def describe(self) -> Any:
        counts = self.value_counts(dropna=False)
        return pd.DataFrame({"counts": counts, "freqs": counts / counts.sum()}).rename_axis("categories")

    def __repr__(self) -> str:
        from _pandas_index_text import categorical_text

        return categorical_text(self._column)


class CategoricalIndex(CategoryMethods, Index):
    def __new__(
        cls,
        data: Any = None,
        categories: Any = None,
        ordered: Any = None,
        dtype: Any = None,
        copy: Any = False,
        name: Any = None,
    ) -> Any:
        if name is None and isinstance(data, (Index, pd.Series)):
            name = data.name
        return cls._new(Categorical(data, categories, ordered, dtype)._column, name)

    def _repr_attributes(self) -> Any:
        from _pandas_index_text import shown_categories

        return [f"categories=[{', '.join(shown_categories(self._column))}]", f"ordered={self.ordered}"]

    def get_loc(self, key: Any) -> Any:
        if self._column.labels.kind in "IMmP":
            code = self._column.dtype.categories.get_loc(key)
            key = self._column.labels.get(code) if isinstance(code, int) else key
        return Index.get_loc(self, key)


class CategoricalAccessor(CategoryMethods):
    """`Series.cat`."""

    def __init__(self, series: Any) -> None:
        if series._column.kind != "C":
            raise AttributeError("Can only use .cat accessor with a 'category' dtype")
        self._series = series

    @property
    def _column(self) -> Any:
        return self._series._column

    def _like(self, column: Any) -> Any:
        return self._series._like(column)

    @property
    def codes(self) -> Any:
        return self._like(Plain(self._column.data)).rename(None)


def union_categoricals(to_union: Any, sort_categories: Any = False, ignore_order: Any = False) -> Any:
    columns = [make_column(part) for part in to_union]
    if not columns:
        raise ValueError("No Categoricals to union")
    if any(column.kind != "C" for column in columns):
        raise TypeError("all components to combine must be Categorical")
    first = columns[0].dtype
    if any(column.labels.dtype != first.categories.dtype for column in columns):
        raise TypeError("dtype of categories must be the same")
    ordered = not ignore_order and any(column.dtype.ordered for column in columns)
    if ordered and any(column.dtype != first for column in columns):
        raise TypeError("to union ordered Categoricals, all categories must be the same")
    if ordered and sort_categories:
        raise TypeError("Cannot use sort_categories=True with ordered Categoricals")
    categories = first.categories.append([column.dtype.categories for column in columns]).unique()
    dtype = CategoricalDtype(categories.sort_values() if sort_categories else categories, ordered)
    return concat_columns([categorize(column, dtype) for column in columns]).public()
