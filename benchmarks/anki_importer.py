"""Anki's own import, and the packages for it: `anki_importer.py csv|package|pack|pack-text COLLECTION FILE [NOTES]`."""

import sys

from anki import import_export_pb2 as messages
from anki.collection import Collection, NoteIdsLimit


def main(job: str, path: str, file: str, notes: str = "0") -> None:
    collection = Collection(path)
    if job == "csv":
        metadata = collection.get_csv_metadata(file, messages.CsvMetadata.COMMA)
        assert collection.import_csv(messages.ImportCsvRequest(path=file, metadata=metadata)).log.new
    elif job == "package":
        options = messages.ImportAnkiPackageOptions(with_scheduling=True, with_deck_configs=True)
        request = messages.ImportAnkiPackageRequest(package_path=file, options=options)
        assert collection.import_anki_package(request).log.new
    else:
        packing = messages.ExportAnkiPackageOptions(with_scheduling=job == "pack")
        limit = NoteIdsLimit(collection.find_notes("")[: int(notes)])
        collection.export_anki_package(out_path=file, options=packing, limit=limit)
    collection.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
