local score = 7
function tumble.load() tumble.world:add(tumble.Level.load("levels/saving18.tmj")) end
function tumble.update()
  if tumble.input.pressed("n") then
    score = score + 1
    tumble.world:clear()
    tumble.load()
  end
end
