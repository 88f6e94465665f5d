// A sentry and an intruder, in an engine whose physics and animation answer the callbacks.
using System;
using System.IO;
using static Wits;

static unsafe class Program
{
    const double Dt = 1.0 / 30, ClipSeconds = 0.75;

    static int Main(string[] args)
    {
        try
        {
            if (args.Length != 2) throw new ArgumentException("usage: Sentry PATHDATA BRAIN");
            ulong world = LoadWorld(File.ReadAllBytes(args[0]), args[1], File.ReadAllBytes(args[1]));
            Play(world);
            Check(wits_world_destroy(world));
            return 0;
        }
        catch (Exception error) when (error is WitsException or IOException or ArgumentException)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static void Play(ulong world)
    {
        using var engine = new Engine(world);
        ulong sentry = Spawn(world, "sentry", 1, new(0, 0, 0));
        var player = new WitsCommand { Kind = CommandPlace, Agent = Spawn(world, null, 2, new(0, 0, 10)) };
        uint ticket = 0;
        double clipEnds = double.PositiveInfinity;
        for (int frame = 1; frame <= 300; frame++)
        {
            double time = frame * Dt;
            // The game moves its player itself: here, out from behind the cart.
            player.Position = new((float)Math.Min(time * 2, 6), 0, 10);
            Check(wits_world_apply(world, player, 1, SizeOf<WitsCommand>()));
            Check(wits_world_step(world, Dt));
            PrintNotices(world, time);

            foreach (WitsAnimation clip in engine.Started)
            {
                Console.WriteLine($"{time:F2} s: the sentry plays {TextOf(world, clip.Clip)}");
                (ticket, clipEnds) = (clip.Ticket, time + ClipSeconds);
            }
            engine.Started.Clear();
            if (time >= clipEnds)
            {
                Check(wits_agent_finish(world, sentry, ticket, OutcomeDone));
                clipEnds = double.PositiveInfinity;
            }
        }
        Console.WriteLine(
            $"the cart stopped {engine.RaysStopped} rays, and the sentry ran for {engine.Strides} frames");
    }

    static void PrintNotices(ulong world, double time)
    {
        WitsNotice* notices = stackalloc WitsNotice[16];
        for (uint count = 1; count > 0;)
        {
            Check(wits_world_poll_notices(world, notices, 16, SizeOf<WitsNotice>(), out count, null, 0, 0));
            for (uint i = 0; i < count; i++)
            {
                if (notices[i].Kind == NoticeSaw) Console.WriteLine($"{time:F2} s: the sentry sees the intruder");
            }
        }
    }
}
