"""From an entry to its stored data, and back. Each field carries over to the field of the same name."""

from collections.abc import Mapping

from msgspec import UNSET

from pegboard.common.entry_data import EntryData
from pegboard_engine.entries import Entry

_PLACES = ("side", "seat", "hand_of", "indices")
"""The fields that count from 0 in an entry, and from 1 where stored."""


class StoredForms:
    def __init__(self, forms: Mapping[type[Entry], type[EntryData]]) -> None:
        self.forms = forms
        self.entries = {form: entry for entry, form in forms.items()}

    def data_of(self, entry: Entry, **besides: object) -> EntryData:
        """`besides` fills the fields that the entry lacks. An empty field is left to its default."""
        form, fields = self.forms[type(entry)], {}
        for name in form.__struct_fields__:
            if not hasattr(entry, name):
                fields[name] = besides[name]
            elif (value := getattr(entry, name)) not in (None, ()):
                fields[name] = self._carried(value, 1 if name in _PLACES else 0)
        return form(**fields)

    def entry_of(self, data: EntryData) -> Entry:
        entry, fields = self.entries[type(data)], {}
        for name in data.__struct_fields__:
            if name in entry.__annotations__ and (value := getattr(data, name)) is not UNSET:
                fields[name] = self._carried(value, -1 if name in _PLACES else 0)
        return entry(**fields)

    def _carried(self, value: object, shift: int) -> object:
        if isinstance(value, int):
            return value + shift if shift else value
        if isinstance(value, tuple):
            return tuple([self._carried(item, shift) for item in value])
        if isinstance(value, Entry):
            return self.data_of(value)
        return self.entry_of(value) if isinstance(value, EntryData) else value
