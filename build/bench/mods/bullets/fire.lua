return function(position, velocity, options)
    return tnx.spawn("Bullet", {
        Transform = { PosX = position.x, PosZ = position.y },
        Velocity = { VelX = velocity.x, VelZ = velocity.y },
        Shot = options or {},
    })
end
