-- Runs the game so that the same input always gives the same run, and keeps that input: on a tape in
-- memory for rewinding, and in a file for `--record`. A tape that is not empty is played first.
local format = require("tumble.host.replay.format")
local game = require("tumble.host.game")
local host = require("tumble.host.native")
local mods = require("tumble.host.replay.mods")
local storage = require("tumble.host.storage")
local streams = require("tumble.host.replay.streams")
local tumble = require("tumble.native").tumble

local journal = {
  ---@type tumble.Tape
  tape = nil,
  steps = 0,
  ---The first step after which the world was not as the tape has it.
  ---@type integer?
  divergedAt = nil,
}

-- A tape in memory is only for noticing that a rewind has gone astray.
local STEPS_A_HASH = 60

local realTime = os.time
---@type tumble.Recorder?
local recorder
local time = 0

---@param launch tumble.Launch
---@param tape? tumble.Tape
---@return tumble.Header? header
---@return string? problem
local function headerFor(launch, tape)
  if not tape then
    local header = { seed = launch.seed, time = realTime(), headless = launch.headless, args = launch.args }
    header.mods, header.storage = mods.list(), storage.export()
    return header
  end
  local isolated, damage = storage.isolate(tape.header.storage)
  if not isolated then return nil, "the saved data in it is damaged: " .. damage end
  local ok, problem = mods.use(tape.header.mods)
  return ok and tape.header or nil, problem
end

---Takes the place of `game.prepare`.
---@param launch tumble.Launch
---@param tape? tumble.Tape
---@return boolean ok
---@return string? message
function journal.prepare(launch, tape)
  local header, problem = headerFor(launch, tape)
  if not header then return false, ("%s:1: error: %s"):format(launch.replay or "tumble", problem) end
  host.holdWrites(tape ~= nil)
  if launch.record then
    recorder, problem = format.create(launch.record, header)
    if not recorder then return false, problem end
  end
  journal.tape, time = tape or { header = header, events = {}, hashes = {}, length = 0 }, header.time
  launch.seed, launch.args = header.seed, { unpack(header.args) }
  game.prepare(launch)
  tumble.headless = header.headless
  rawset(_G, "pairs", require("tumble.host.replay.order"))
  rawset(os, "time", function(date) return date and realTime(date) or time end) -- Games seed from it.
  return true
end

---@return boolean isPlaying Whether the next step comes from the tape.
function journal.isPlaying() return journal.steps < journal.tape.length end

---@param list? tumble.InputEvent[] The player's, which count only once the tape has run out.
---@return tumble.InputEvent[]?
local function eventsFor(list)
  local tape = journal.tape
  if journal.isPlaying() then return tape.events[journal.steps + 1] end
  local now = realTime()
  if now ~= time then
    list = list or {}
    list[#list + 1] = { type = "time", time = now }
  end
  tape.length = tape.length + 1
  tape.events[tape.length] = list
  return list
end

---@param list? tumble.InputEvent[]
function journal.step(list)
  local isNew, hashes, step = not journal.isPlaying(), journal.tape.hashes, journal.steps + 1
  list, journal.steps = eventsFor(list), step
  for i = 1, list and #list or 0 do
    time = list and list[i].time or time
  end
  if recorder then recorder:beginStep(list) end
  game.step(list)
  local keeps = isNew and step % STEPS_A_HASH == 0
  if not (recorder or keeps or hashes[step]) then return end
  local hash = tumble.engine:hash()
  if recorder then recorder:endStep(hash) end
  if keeps then hashes[step] = hash end
  if hashes[step] and hashes[step] ~= hash then journal.divergedAt = journal.divergedAt or step end
end

---Frames come at any rate, so they must take no random numbers from the steps.
---@param blend number
function journal.draw(blend)
  streams.enterDraw()
  game.draw(blend)
  streams.leaveDraw()
end

---@param path string
---@param severity string
---@return string
function journal.describeDivergence(path, severity)
  local step = assert(journal.divergedAt)
  return ("%s:%d: %s: the replay first differs from the recording at step %d"):format(path, step + 1, severity, step)
end

return journal
