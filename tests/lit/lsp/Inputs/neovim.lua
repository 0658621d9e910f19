-- Edits the open file as a user would, and prints what Neovim then shows.

local function await(what)
  assert(vim.wait(60000, what, 10), "timed out")
end

local function await_verdict(title)
  await(function()
    local lens = vim.lsp.codelens.get(vim.api.nvim_get_current_buf())[1]
    return lens and lens.command.title == title
  end)
  io.write(title, ", diagnostics: ", #vim.diagnostic.get(0), "\n")
end

await_verdict("proved")
vim.cmd("%substitute/=> a/=> _b/")
await_verdict("wrong")
io.write(vim.diagnostic.get(0, { severity = "ERROR" })[1].message, "\n")
vim.cmd("%substitute/=> _b/=> a/")
await_verdict("proved")

vim.fn.search("select")
vim.cmd("write | normal K")
await(function() return #vim.api.nvim_list_wins() == 2 end)
local popup = vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2])
io.write(table.concat(vim.api.nvim_buf_get_lines(popup, 0, -1, true), "\n"), "\n")

vim.lsp.buf.definition()
await(function() return #vim.fn.getqflist() == 2 end)
vim.cmd("cfirst")
io.write("at: ", vim.api.nvim_get_current_line(), "\n")
