"""The methods of tables that lead to times, strings and files. Each loads its part when it is called."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class IndexOuter:
    @property
    def str(self) -> Any:
        from _pandas_strings import StringMethods

        return StringMethods(self)


class SharedOuter:
    def resample(
        self,
        rule: Any,
        closed: Any = None,
        label: Any = None,
        convention: Any = "start",
        on: Any = None,
        level: Any = None,
        origin: Any = "start_day",
        offset: Any = None,
        group_keys: bool = False,
    ) -> Any:
        from _pandas_resampling import Rule, resample

        return resample(self, Rule(rule, closed, label, convention, origin, offset), on, level, group_keys)

    def asfreq(
        self, freq: Any, method: Any = None, how: Any = None, normalize: bool = False, fill_value: Any = None
    ) -> Any:
        from _pandas_resampling import as_frequency

        return as_frequency(self, freq, method, how, normalize, fill_value)

    def at_time(self: Any, time: Any, asof: bool = False, axis: Any = None) -> Any:
        from _pandas_resampling import clock_index

        return self.take(clock_index(self, axis).indexer_at_time(time, asof), axis=axis or 0)

    def between_time(self: Any, start_time: Any, end_time: Any, inclusive: Any = "both", axis: Any = None) -> Any:
        from _pandas_resampling import clock_index

        if inclusive not in ("both", "neither", "left", "right"):
            raise ValueError("Inclusive has to be either 'both', 'neither', 'left' or 'right'")
        sides = inclusive in ("both", "left"), inclusive in ("both", "right")
        return self.take(clock_index(self, axis).indexer_between_time(start_time, end_time, *sides), axis=axis or 0)

    def tz_convert(self, tz: Any, axis: Any = 0, level: Any = None, copy: Any = None) -> Any:
        from _pandas_resampling import with_changed_zone

        return with_changed_zone(self, axis, level, "tz_convert", tz)

    def tz_localize(
        self,
        tz: Any,
        axis: Any = 0,
        level: Any = None,
        copy: Any = None,
        ambiguous: Any = "raise",
        nonexistent: Any = "raise",
    ) -> Any:
        from _pandas_resampling import with_changed_zone

        return with_changed_zone(self, axis, level, "tz_localize", tz, ambiguous, nonexistent)

    def to_period(self, freq: Any = None, axis: Any = 0, copy: Any = None) -> Any:
        from _pandas_resampling import with_changed_axis

        return with_changed_axis(self, axis, "to_period", freq)

    def to_timestamp(self, freq: Any = None, how: Any = "start", axis: Any = 0, copy: Any = None) -> Any:
        from _pandas_resampling import with_changed_axis

        return with_changed_axis(self, axis, "to_timestamp", freq, how)

    def to_csv(self, path_or_buf: Any = None, **options: Any) -> Any:
        from _pandas_csv_writing import to_csv

        return to_csv(self, path_or_buf, **options)

    def to_json(self, path_or_buf: Any = None, **options: Any) -> Any:
        from _pandas_json_writing import to_json

        return to_json(self, path_or_buf, **options)

    def to_markdown(self, buf: Any = None, **options: Any) -> Any:
        from _pandas_markdown import to_markdown

        return to_markdown(self, buf, **options)

    def to_latex(self, buf: Any = None, **options: Any) -> Any:
        from _pandas_latex import to_latex

        return to_latex(self, buf, **options)

    def to_excel(self, excel_writer: Any, **options: Any) -> None:
        from _pandas_excel_writing import to_excel

        to_excel(self, excel_writer, **options)


class SeriesOuter(IndexOuter, SharedOuter):
    @property
    def dt(self) -> Any:
        from _pandas_time_arrays import time_accessor

        return time_accessor(self)


class FrameOuter(SharedOuter):
    def to_html(self, buf: Any = None, **options: Any) -> Any:
        from _pandas_html import to_html

        return to_html(self, buf, **options)
