// The library through P/Invoke, with the sample's imports: `Tests PATHDATA BRAIN`.
using System;
using System.IO;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Wits;

static unsafe class Tests
{
    const int InvalidArgument = 1, StaleHandle = 2, BadData = 3, NotFound = 8, Busy = 10;

    static byte[] baked = [], brain = [];
    static ulong world;

    // Every public method is a test, and gets a world of its own.
    static int Main(string[] args)
    {
        (baked, brain) = (File.ReadAllBytes(args[0]), File.ReadAllBytes(args[1]));
        int failed = 0;
        MethodInfo[] tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        foreach (MethodInfo test in tests)
        {
            world = LoadWorld(baked, args[1], brain);
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"ok     {test.Name}");
            }
            catch (TargetInvocationException error)
            {
                Console.WriteLine($"FAILED {test.Name}: {error.InnerException}");
                failed++;
            }
            Check(wits_world_destroy(world));
        }
        return failed > 0 || tests.Length == 0 ? 1 : 0;
    }

    static void Assert(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds) throw new InvalidOperationException(what);
    }

    static void Fails(int got, int status, string words)
    {
        try { Check(got); }
        catch (WitsException error) when (error.Status == status && error.Message.Contains(words)) { return; }
        throw new InvalidOperationException($"the call succeeded, and should have failed with \"{words}\"");
    }

    static WitsNotice? Poll()
    {
        WitsNotice notice;
        Check(wits_world_poll_notices(world, &notice, 1, SizeOf<WitsNotice>(), out uint count, null, 0, 0));
        return count == 1 ? notice : null;
    }

    public static void StructsAreAsLargeAsTheLibrarysAndHaveItsDefaults()
    {
        static string Exactly<T>() where T : unmanaged => $" {sizeof(T)}";
        WitsNotice notice;
        WitsValue value;
        Fails(wits_agent_def_init(out _, 4), InvalidArgument, "which is" + Exactly<WitsAgentDef>());
        Fails(wits_engine_def_init(out _, 4), InvalidArgument, "which is" + Exactly<WitsEngineDef>());
        Fails(wits_world_apply(world, default, 1, 4), InvalidArgument, "at least" + Exactly<WitsCommand>());
        Fails(wits_world_poll_notices(world, &notice, 1, 4, out _, null, 0, 0), InvalidArgument, Exactly<WitsNotice>());
        Fails(wits_world_poll_notices(world, null, 0, 0, out _, &value, 1, 4), InvalidArgument, Exactly<WitsValue>());
        Check(wits_agent_def_init(out WitsAgentDef def, SizeOf<WitsAgentDef>()));
        Assert(def.TurnRate == 540 && def.SightMask == uint.MaxValue && def.Radius < 0);
    }

    public static void BadInputComesBackAsAStatusAndAMessageInUtf8()
    {
        Fails(wits_pathdata_load(baked, (ulong)baked.Length / 2, out _), BadData, "PathData");
        Fails(wits_brain_find(world, "garde à vous", out _), NotFound, "garde à vous");
        Fails(wits_world_step(world, double.NaN), InvalidArgument, "dt is NaN");
        ulong other = LoadWorld(baked, "sentry.brain", brain);
        Check(wits_world_destroy(other));
        Fails(wits_world_destroy(other), StaleHandle, "has been destroyed");
    }

    public static void PhysicsDecidesWhatIsSeenAndAnimationHearsOfTheClip()
    {
        using var engine = new Engine(world);
        ulong sentry = Spawn(world, "sentry", 1, Vector3.Zero), intruder = Spawn(world, null, 2, new(0, 0, 10));
        Check(wits_world_step(world, 0.1));
        Assert(engine.RaysStopped == 1 && Poll() == null);

        engine.Cart = new(9, 0);
        GC.Collect();
        Check(wits_world_step(world, 0.1));
        Assert(Poll() is { Kind: NoticeSaw } saw && saw.Agent == sentry && saw.Other == intruder);
        Assert(engine.Started.Count == 1 && TextOf(world, engine.Started[0].Clip) == "point" && engine.Strides == 0);
        Check(wits_agent_finish(world, sentry, engine.Started[0].Ticket, OutcomeDone));
        for (int i = 0; i < 50; i++) Check(wits_world_step(world, 0.1));
        Assert(engine.Strides > 10 && TextOf(world, engine.Started[1].Clip) == "arrest");
    }

    public static void FramesWithCallbacksMakeNoGarbage()
    {
        using var engine = new Engine(world);
        Spawn(world, "sentry", 1, Vector3.Zero);
        ulong intruder = Spawn(world, null, 2, new(0, 0, 11));
        var go = new WitsCommand { Kind = CommandGo, Agent = intruder, Position = new(0, 0, 8) };
        long before = 0;
        for (int frame = 0; frame < 100; frame++)
        {
            if (frame == 10) before = GC.GetAllocatedBytesForCurrentThread();
            Check(wits_world_apply(world, go, 1, SizeOf<WitsCommand>()));
            Check(wits_world_step(world, 0.01));
            Poll();
        }
        Assert(GC.GetAllocatedBytesForCurrentThread() == before && engine.RaysStopped == 100 && engine.Strides > 50);
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    static void Reenter(IntPtr user, byte* rays, uint count, uint stride) =>
        *(int*)user = stride == sizeof(WitsRay) ? wits_world_step(world, 0.1) : -1;

    public static void SteppingFromACallbackIsAnError()
    {
        int status = 0;
        var def = new WitsEngineDef { Size = SizeOf<WitsEngineDef>(), User = (IntPtr)(&status), CastRays = &Reenter };
        Check(wits_world_set_engine(world, def));
        Spawn(world, "sentry", 1, Vector3.Zero);
        Spawn(world, null, 2, new(0, 0, 10));
        Check(wits_world_step(world, 0.1));
        Assert(status == Busy);
    }
}
