"""Small dictionaries of our own in each format, and a server to download them from."""

import contextlib
import gzip
import hashlib
import io
import json
import string
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ECDICT = """\
word,phonetic,definition,translation,pos,collins,oxford,tag,bnc,frq,exchange,detail,audio
harbor,'hɑ:bә,n. a sheltered port,"n. 海港, 避难所\\nvt. 庇护\\n[网络] 哈勃",,2,,cet4 ielts,9000,4000,s:harbors,,
abandon,ә'bændәn,,vt. 抛弃,,3,1,cet4 toefl,2000,2100,d:abandoned/3:abandons,,
mitigate,'mitigeit,,vt. 缓和,,,,gre ielts,0,8000,3:mitigates,,
mitigates,,,v. 缓和（第三人称单数）,,,,,0,0,0:mitigate/1:3,,
quokka,,,n. 短尾矮袋鼠,,,,ielts,0,0,,,
of the,,,……的,,,,,0,0,,,
"""
DUTCH = {
    "huis": "huis /hœys/ <n, neut>\n1. house\n2. family",
    "huizen": "huizen /ˈhœyzən/ <v>\ndwell",
    "kind": "kind /kɪnt/ <n>\nchild",
    "ĳs": 'ĳs /ɛis/\nice, ice cream\n  "ĳs eten" - eat ice cream\n  Synonym: {ĳsje}\n see: {water}',
}
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


def write_ecdict(folder, text=ECDICT, encoding="utf-8"):
    path = folder / "ecdict.csv"
    path.write_bytes(text.encode(encoding))
    return path


def write_dictd(folder, name="freedict-nld-eng", articles=DUTCH):
    data, index = b"", ""
    for word, article in articles.items():
        content = f"{article}\n".encode()
        start, size = (_DIGITS[n // 64] + _DIGITS[n % 64] for n in (len(data), len(content)))
        data, index = data + content, f"{index}{word}\t{start}\t{size}\n"
    (folder / f"{name}.dict.dz").write_bytes(gzip.compress(data))
    (folder / f"{name}.index").write_text(index, encoding="utf-8")
    return folder / f"{name}.index"


def write_stardict(folder, articles, types="m", title="Dutch-English", synonyms=(), packed=False, width=4):
    data, index = b"", b""
    for word, article in articles.items():
        content = article if isinstance(article, bytes) else article.encode()
        index += word.encode() + b"\0" + len(data).to_bytes(width) + len(content).to_bytes(4)
        data += content
    pack = gzip.compress if packed else bytes
    (folder / ("book.idx.gz" if packed else "book.idx")).write_bytes(pack(index))
    (folder / ("book.dict.dz" if packed else "book.dict")).write_bytes(pack(data))
    if synonyms:
        (folder / "book.syn").write_bytes(b"".join(w.encode() + b"\0" + n.to_bytes(4) for w, n in synonyms))
    fields = f"bookname={title}\nwordcount={len(articles)}\nidxoffsetbits={width * 8}\n"
    fields += f"sametypesequence={types}\n" if types else ""
    (folder / "book.ifo").write_text(f"StarDict's dict ifo file\nversion=3.0.0\n{fields}", encoding="utf-8")
    return folder / "book.ifo"


def write_mdict(path, records, **options):
    from mdict_utils.base.writemdict import MDictWriter

    with open(path, "wb") as file:
        MDictWriter(records, "", "", is_mdd=path.suffix == ".mdd", **options).write(file)
    return path


def archive_of(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:xz") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def dutch_files(folder, inside="nld-eng"):
    write_dictd(folder, "nld-eng")
    return {f"{inside}/{name}": (folder / name).read_bytes() for name in ("nld-eng.index", "nld-eng.dict.dz")}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if self.server.knows_ranges else 0
        self.server.asked.append((self.path, start))
        if (whole := self.server.files.get(self.path)) is None:
            self.send_error(404)
            return
        content = whole[start:]
        self.send_response(206 if start else 200)
        self.send_header("ETag", f'"{hashlib.sha256(whole).hexdigest()}"')
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(whole) - 1}/{len(whole)}")
        if self.server.extra_length is not None:
            self.send_header("Content-Length", str(len(content) + self.server.extra_length))
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(content[: self.server.cuts.pop(0) if self.server.cuts else None])

    def log_message(self, *_arguments):
        pass


class _Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {"/ecdict.csv": ECDICT.encode()}
        self.extra_length, self.knows_ranges = 0, True
        # How many bytes each of the next answers gets before its connection breaks.
        self.cuts = []
        # Each request's path and first byte.
        self.asked = []

    def publish(self, archive, checksum=None, url=None):
        """List an archive as the newest nld-eng, in the shape of FreeDict's catalogue."""
        newest = {
            "platform": "dictd",
            "date": "2024-01-01",
            "URL": url or f"{self.url}/nld-eng.tar.xz",
            "checksum": checksum or hashlib.sha512(archive).hexdigest(),
        }
        older = newest | {"date": "2017-01-01", "URL": f"{self.url}/old"}
        source = newest | {"date": "2025-01-01", "URL": f"{self.url}/src", "platform": "src"}
        catalogue = [{"name": "nld-eng", "releases": [older, newest, source]}, {"software": {}}]
        self.files |= {"/nld-eng.tar.xz": archive, "/catalogue.json": json.dumps(catalogue).encode()}


@contextlib.contextmanager
def serving():
    with _Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
