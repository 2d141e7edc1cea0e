local H = require("tests.support.helpers")
local P = require("tests.support.process")

-- Starts an X server on a free display and a game in it, runs `actions`, and waits for the game.
local SESSION = [[
  Xvfb -displayfd 3 -screen 0 1024x768x24 -nolisten tcp 3>display 2>xvfb.log & server=$!
  trap 'kill $server' EXIT
  until [ -s display ]; do kill -0 $server || exit 99; sleep 0.05; done
  export DISPLAY=:$(cat display)
  timeout -s KILL 60 "$TUMBLE" run %s --screenshot last.png >log & game=$!
  await() { until grep -q "$1" log; do kill -0 $game || exit 98; sleep 0.05; done; }
  await ready
  window=$(xdotool search --sync --onlyvisible --name %s)
  xdotool mousemove --window $window 20 20 windowfocus $window
  %s
  wait $game; status=$?; cat log; exit $status]]

describe("the window #window", function()
  local here
  before_each(function() here = P.folder() end)
  after_each(function() here:remove() end)

  it("plays hillclimb from real keys", function()
    P.shell(("cp -r games/hillclimb %s/game"):format(P.quote(here.path)))
    here:write(
      "game/watched.lua",
      [[
      require("main")
      local update, draw, between, frames = tumble.update, tumble.draw, false, 0
      function tumble.update(dt)
        update(dt)
        if tumble.world:get("chassis").x > 900 then print("far", between) end
      end
      function tumble.draw()
        draw()
        local chassis = tumble.world:get("chassis")
        local lag = chassis.x - chassis:getDrawPose()
        between, frames = between or lag > 0.01 and lag < chassis.speed - 0.01, frames + 1
        if frames == 2 then print("ready") end
      end]]
    )
    local result = here:script(
      SESSION:format(
        "game/watched.lua",
        "'Hill Climb'",
        "xdotool keydown Right; await far; xdotool keyup Right key Escape"
      )
    )
    assert(result.status == 0, result.err)
    H.contains(result.out, "far\ttrue")
    assert.equal("8a5a3c", here:picture("last.png")(400, 595))
  end)

  it("gives the pointer in the view's coordinates, at any size of window", function()
    here:write(
      "main.lua",
      [[
      tumble.window.set({ title = "pointer test", width = 200, height = 100, scale = 2 })
      local steps = 0
      function tumble.update()
        steps = steps + 1
        if steps == 5 then print("ready") end
        if tumble.input.pressed("mouse:left") then print("click", tumble.input.pointer()) tumble.quit() end
      end]]
    )
    local result = here:script(
      SESSION:format(
        ".",
        "'pointer test'",
        "xdotool windowmove $window 0 0 windowsize --sync $window 800 600 sleep 0.3 mousemove 200 300 click 1"
      )
    )
    assert(result.status == 0, result.err)
    H.contains(result.out, "click\t50\t50")
  end)
end)
