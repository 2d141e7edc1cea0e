---@meta tumble.host.native
-- What bindings/host gives the host's own Lua. Not for games.

---@class tumble.HostNative
---@field lastId fun(id?: integer): integer The last that an object was given. With an argument, it sets that.
---@field handlersOf fun(object: userdata): table<string, function[]>?
---@field traceback fun(problem: any): string For `xpcall`.
---@field printError fun(message: string)
---@field restart fun(carried?: string) In a new Lua state, once this call from the host has returned.
---@field watchFolder fun(path: string, isDeep: boolean): string?, string? Its absolute path, or nil and the reason.
---@field takeChanges fun(): table<string, boolean>? By absolute path: true if written, false if gone.
---@field setMoment fun(moment: integer, isPast: boolean) See runtime/app/history.h.
---@field filesRead fun(from: integer): string[]? Those that the history has, from that entry on.
---@field wasRead fun(path: string): boolean Whether the history has that file of the game's.
---@field holdWrites fun(isHolding: boolean) See runtime/app/held_writes.h.
---@field clock fun(): number Seconds.
---@field keys string[] With the mouse's buttons.
---@field padButtons string[]
---@field padAxes string[]
---@field maxPads integer
---@field takeEvents fun(): tumble.InputEvent[]? Nil if there are none.
---@field openDevice fun(): boolean?, string?
---@field loadSound fun(path: string): userdata?, number|string The samples and their seconds, or nil and the reason.
---@field renderNotes fun(notes: table[], duration: number): userdata, number, integer The last is a hash of the samples.
---@field startVoice fun(samples: userdata, seconds: number, left: number, right: number, pitch: number, loop: boolean): number
---@field setVoice fun(id: number, left: number, right: number, pitch: number, loop: boolean)
---@field stopVoice fun(id: number)
---@field stopVoices fun()
---@field clearMixer fun()
---@field mix fun(frames: integer): number[], number[]
---@field maxSaveBytes integer
---@field readSave fun(folder: string): string|false|nil, string? False if there is none; nil and the reason.
---@field writeSave fun(folder: string, text: string): boolean?, string?
---@field setSaveAside fun(folder: string): string?, string? Its new path, or nil and the reason.
local host = {}

return host
