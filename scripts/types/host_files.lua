---@meta tumble.host.files
-- The game's files, for the host's own Lua. Not for games.

---@class tumble.HostFiles
---@field read fun(path: string): string?, string? The contents, or nil and the reason.
---@field describe fun(path: string): string The path as messages should give it.
---@field dataFolder string The player's own, for this game. It may not exist yet.
local files = {}

return files
