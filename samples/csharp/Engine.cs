using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

// The game's physics and animation. Its callbacks are static, and must let no exception out.
public sealed unsafe class Engine : IDisposable
{
    // A cart that was parked after the level was baked, so only physics knows of it.
    public Vector2 Cart = new(0, 5);
    public float CartRadius = 1.5f;
    public int RaysStopped, Strides;
    public readonly List<WitsAnimation> Started = [];

    readonly ulong world;
    GCHandle self;

    public Engine(ulong world)
    {
        this.world = world;
        self = GCHandle.Alloc(this);
        Wits.Check(Wits.wits_engine_def_init(out WitsEngineDef def, Wits.SizeOf<WitsEngineDef>()));
        def.User = GCHandle.ToIntPtr(self);
        def.CastRays = &CastRays;
        def.Animate = &Animate;
        Wits.Check(Wits.wits_world_set_engine(world, def));
    }

    // The callbacks go first, as they hold the handle.
    public void Dispose()
    {
        Wits.Check(Wits.wits_world_set_engine(world, new WitsEngineDef { Size = Wits.SizeOf<WitsEngineDef>() }));
        self.Free();
    }

    static Engine From(IntPtr user) => (Engine)GCHandle.FromIntPtr(user).Target!;

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    static void CastRays(IntPtr user, byte* rays, uint count, uint stride)
    {
        Engine engine = From(user);
        for (uint i = 0; i < count; i++)
        {
            var ray = (WitsRay*)(rays + i * stride);
            Vector2 from = new(ray->From.X, ray->From.Z), along = new Vector2(ray->To.X, ray->To.Z) - from;
            float nearest = Vector2.Dot(engine.Cart - from, along) / Math.Max(along.LengthSquared(), 1e-6f);
            nearest = Math.Clamp(nearest, 0, 1);
            // A ray that is left unanswered is tested against the baked walls.
            if (Vector2.Distance(from + along * nearest, engine.Cart) >= engine.CartRadius) continue;
            ray->Fraction = Math.Min(nearest, 0.99f);
            engine.RaysStopped++;
        }
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    static void Animate(IntPtr user, byte* animations, uint count, uint stride)
    {
        Engine engine = From(user);
        for (uint i = 0; i < count; i++)
        {
            var animation = (WitsAnimation*)(animations + i * stride);
            if (animation->Kind == Wits.AnimationGait) engine.Strides++;
            // The world is busy during a callback, so the clip is dealt with after the step.
            if (animation->Kind == Wits.AnimationPlay) engine.Started.Add(*animation);
        }
    }
}
