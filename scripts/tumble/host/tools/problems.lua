-- What has gone wrong, on stderr and on the screen. A file that cannot be used gets a banner over the
-- game, which goes on; an error while it runs gets the whole screen, and holds it.
local Common = require("tumble.common")
local audio = require("tumble.host.audio")
local files = require("tumble.host.files")
local host = require("tumble.host.native")
local modules = require("tumble.host.modules")
local tools = require("tumble.host.tools")

---@class tumble.Trouble
---@field message string As it was raised.
---@field place? string File and line.
---@field text string
---@field excerpt { number: integer, text: string, isCulprit: boolean }[]
---@field traceback string[]

local problems = {
  ---By the file's path.
  ---@type table<string, tumble.Trouble>
  banners = {},
  ---@type tumble.Trouble?
  failure = nil,
  ---While the past is played again, its problems have been told already.
  isQuiet = false,
}

local LINES_AROUND, MOST_CHARACTERS = 3, 400

---Lua shortens a long name to its end.
---@param name string
---@return string
local function wholeName(name)
  local ending = name:match("^%.%.%.(.+)")
  for _, path in next, ending and modules.files or {} do
    local whole = files.describe(path)
    if whole:sub(-#ending) == ending then return whole end
  end
  return name
end

---@param name string
---@param culprit integer
---@return table[]
local function excerptOf(name, culprit)
  local excerpt, number, file = {}, 0, io.open(wholeName(name), "rb")
  local text = file and file:read("*a") or ""
  if file then file:close() end
  for line in text:gsub("([^\n])$", "%1\n"):gmatch("(.-)\r?\n") do
    number = number + 1
    if number > culprit + LINES_AROUND then break end
    if number >= culprit - LINES_AROUND then
      line = line:sub(1, MOST_CHARACTERS):gsub("\t", "  "):gsub("%c", " ")
      excerpt[#excerpt + 1] = { number = number, text = line, isCulprit = number == culprit }
    end
  end
  return excerpt
end

---@param line string
---@return boolean
local function isTheGames(line) return not (line:find("^tumble/") or line:find("^%[")) end

---@param message string
---@return tumble.Trouble
local function analyse(message)
  local head = message:match("^(.-)\nstack traceback:") or message
  local problem = { message = message, text = head:gsub("%z", " "), traceback = {}, excerpt = {} }
  for line in message:sub(#head + 1):gmatch("\n\t([^\n]*)") do
    if isTheGames(line) then table.insert(problem.traceback, line) end
  end
  local name, line, rest = head:match("^([^\n]-):(%d+):(.*)")
  if name and isTheGames(name) then
    problem.text = rest:gsub("^%d+:", ""):gsub("^ error:", ""):gsub("^%s+", ""):gsub("%z", " ")
  else
    name, line = (problem.traceback[1] or ""):match("^(.-):(%d+):")
  end
  if name then
    problem.place, problem.excerpt = name .. ":" .. line, excerptOf(name, tonumber(line) --[[@as integer]])
  end
  return problem
end

---@param subject string
---@param message string? Nil once it is mended.
---@param wasSaved boolean If not, the same message is not printed again.
function problems.report(subject, message, wasSaved)
  local old = problems.banners[subject]
  local isNews = message and (wasSaved or not old or old.message ~= message)
  if message and isNews and not problems.isQuiet then host.printError(message) end
  problems.banners[subject] = message and analyse(message)
end

---@param message string
function problems.warn(message)
  if problems.isQuiet then return end
  Common.warn(message)
  tools.notify(message)
end

---@param message string With its traceback.
function problems.fail(message)
  if problems.isQuiet then return end
  host.printError(message)
  problems.failure, tools.notice = analyse(message), nil
  tools.hold(problems, true)
  audio.silence(true)
end

function problems.resume()
  if problems.failure then audio.silence(false) end
  problems.failure = nil
  tools.hold(problems, false)
end

return problems
