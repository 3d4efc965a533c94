"""Real editors, set up with the manual's own lines. `make test-editors` runs this."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.driver import PROJECT

DECK = "Q: 😀 挪威的首都\r\nA: Oslo\r\n\r\nC: 😀 [卑尔根] 在 挪威\r\n"
NEOVIM = """
local seen = {}
local function count() return #vim.diagnostic.get(0) end
local function keys(typed) vim.api.nvim_feedkeys(vim.keycode(typed), 'x', false) end
local function float()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= '' then return vim.api.nvim_win_get_buf(window) end
  end
end
vim.wait(30000, function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 2 end)
seen.hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label
keys('2Gdd')
vim.wait(10000, function() return count() > 0 end)
seen.appeared = vim.tbl_map(function(each) return { each.lnum, each.end_col, each.message } end, vim.diagnostic.get(0))
keys('u')
seen.cleared = vim.wait(10000, function() return count() == 0 end)
keys('ggK')
vim.wait(10000, float)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(float(), 0, -1, false), '\\n')
vim.ui.select = function(items, _, choose) choose(items[1]) end
keys('G$vhgra')
vim.wait(10000, function() return vim.fn.getline(4):find('%[挪') end)
vim.cmd('silent write')
io.stdout:write(vim.json.encode(seen))
vim.cmd('quitall!')
"""
EMACS = """
(require 'eglot)
(define-derived-mode markdown-mode text-mode "Markdown")
(defun wait-for (test)
  (with-timeout (20 (error "Too late")) (while (not (funcall test)) (accept-process-output nil 0.05))))
(find-file (getenv "DECK"))
(markdown-mode)
(let ((eglot-sync-connect t)) (call-interactively 'eglot))
(wait-for 'eglot-current-server)
(goto-char (point-max))
(search-backward "挪威")
(eglot-execute (eglot-current-server) (elt (eglot-code-actions (point) (+ (point) 2)) 0))
(save-buffer)
"""


def manuals(language):
    return re.search(rf"(?s)```{language}\n(.*?)```", (PROJECT / "docs/reference/editors.md").read_text())[1]


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


@pytest.fixture
def deck(learn, monkeypatch):
    (folder := Path("bin").resolve()).mkdir()
    (folder / "learn").write_text(f'#!/bin/sh\nPYTHONPATH="{PROJECT}" exec "{sys.executable}" -m plainlearn "$@"\n')
    (folder / "learn").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    learn.write("learn.yaml", "target_language: nl\n")
    return learn.deck(DECK)


def test_neovim(learn, deck):
    due = learn.grade("😀 挪威的首都", "easy")["due"]
    Path("init.lua").write_text(manuals("lua"))
    Path("use.lua").write_text(NEOVIM)
    use = "autocmd VimEnter * lua vim.schedule(function() dofile('use.lua') end)"
    command = [program("nvim"), "--headless", "-n", "-u", "init.lua", "--cmd", use, deck]
    seen = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=60).stdout)
    assert [0, len("Q: 😀 挪威的首都".encode()), "this question has no answer; add an A: line"] in seen["appeared"]
    assert (seen["cleared"], f"due {due}" in seen["hover"], f"due {due}" in seen["hint"]) == (True, True, True)
    assert deck.read_bytes().decode() == DECK.replace("在 挪威", "在 [挪威]")


def test_emacs(deck):
    Path("init.el").write_text(manuals("elisp") + EMACS)
    command = [program("emacs"), "--batch", "-l", "init.el"]
    subprocess.run(command, env={**os.environ, "DECK": str(deck)}, check=True, timeout=60)
    assert deck.read_bytes().decode() == DECK.replace("在 挪威", "在 [挪威]")


def test_helix(deck):
    import pexpect

    (folder := Path.home() / ".config/helix").mkdir(parents=True)
    (folder / "languages.toml").write_text(manuals("toml"))
    deck.write_text("Q: unanswered\n")
    helix = pexpect.spawn(program("hx"), [str(deck)], dimensions=(24, 160), timeout=30)
    try:
        assert helix.expect("has no answer") == 0
    finally:
        helix.close(force=True)
