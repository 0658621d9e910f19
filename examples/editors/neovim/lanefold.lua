-- Copy this file to ~/.config/nvim/plugin/. It needs Neovim 0.7 or later.

local server

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.rules",
  callback = function(event)
    vim.bo.filetype = "lanefold"
    vim.bo.commentstring = "# %s"
    vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
    vim.bo.tagfunc = "v:lua.vim.lsp.tagfunc"
    vim.keymap.set("n", "K", vim.lsp.buf.hover, { buffer = true })
    vim.cmd([[
      syntax keyword Keyword rule op fn class extend import without canonical preferred try tree demanding
      syntax keyword Keyword let if for in not const lanewise commutative
      syntax keyword Constant poison undef true false
      syntax match Number /\<\d[0-9a-fA-Fx.]*/
      syntax match String /"[^"]*"/
      syntax match Comment /#.*/
    ]])
    server = server or vim.lsp.start_client({
      name = "lanefold",
      cmd = { "lanefold", "lsp" },
      handlers = { ["$/lanefold/settled"] = function() vim.lsp.codelens.refresh() end },
    })
    vim.lsp.buf_attach_client(event.buf, server)
  end,
})
