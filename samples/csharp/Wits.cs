// The part of wits.h that the sample uses. Every struct is blittable, and every handle is a ulong.
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;

public struct WitsAgentDef
{
    public uint Size, Team;
    public ulong Brain, UserData;
    public Vector3 Position, Facing;
    public float Radius, Height, Speed, TurnRate;
    public uint SightMask, Flags;
    public ulong UnitType;
    public float Clearance, TurningRadius;
    public uint EngineLinks;
    public float Acceleration;
    public uint Avoidance, Priority;
}

public struct WitsValue
{
    public uint Kind;
    public Vector3 Position;
    public double Number;
    public ulong Id;
}

public struct WitsCommand
{
    public uint Kind;
    public Vector3 Position;
    public ulong Agent;
    public Vector3 Facing;
    public float Amount;
    public ulong Variable;
    public WitsValue Value;
    public ulong UnitType;
    public uint Team, Avoidance, Priority, Reserved;
}

public struct WitsRay
{
    public ulong Agent, UserData, Target, TargetUserData;
    public Vector3 From, To;
    public uint Mask;
    public float Fraction;
}

public struct WitsAnimation
{
    public ulong Agent, UserData, Clip;
    public uint Ticket, Kind;
    public Vector3 Velocity, Facing;
    public float TurnRate;
    public Vector3 RootMotion;
    public ulong Layer, LinkUserData;
    public uint Detail;
    public float Speed;
    public Vector3 From, To;
    public float Weight;
    public uint MovesBody, Outcome, Reserved;
}

public struct WitsNotice
{
    public ulong Agent, UserData, Other, Third, Name;
    public double Amount;
    public ulong Action, Link, Door, Platform, Group, ObjectUserData;
    public uint Kind, Reason, Ticket, FirstArgument, ArgumentCount;
    public Vector3 Position, Destination;
    public uint Stop;
    public ulong Object;
}

public unsafe struct WitsEngineDef
{
    public uint Size, Reserved;
    public IntPtr User;
    public delegate* unmanaged[Cdecl]<IntPtr, byte*, uint, uint, void> CastRays, Animate, MoveBodies;
}

public sealed class WitsException(int status, string message) : Exception(message)
{
    public int Status { get; } = status;
}

public static unsafe class Wits
{
    public const uint Version = 100, MaxMessage = 2048;
    public const uint CommandGo = 1, CommandPlace = 3;
    public const uint AnimationGait = 1, AnimationPlay = 2, NoticeSaw = 3, OutcomeDone = 1;

    const string Library = "wits";
    const CallingConvention Cdecl = CallingConvention.Cdecl;
    const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

    public static void Check(int status)
    {
        if (status == 0) return;
        byte* message = stackalloc byte[(int)MaxMessage];
        uint size = wits_last_error(message, MaxMessage);
        throw new WitsException(status, Encoding.UTF8.GetString(message, (int)size - 1));
    }

    public static uint SizeOf<T>() where T : unmanaged => (uint)sizeof(T);

    public static ulong LoadWorld(byte[] baked, string brainFile, byte[] brain)
    {
        Check(wits_version_check(Version));
        Check(wits_pathdata_load(baked, (ulong)baked.Length, out ulong pathdata));
        Check(wits_world_create(pathdata, null, out ulong world));
        Check(wits_pathdata_destroy(pathdata));
        Check(wits_world_load_brains(world, brainFile, brain, (ulong)brain.Length));
        return world;
    }

    public static ulong Spawn(ulong world, string? brain, uint team, Vector3 position)
    {
        Check(wits_agent_def_init(out WitsAgentDef def, SizeOf<WitsAgentDef>()));
        if (brain != null) Check(wits_brain_find(world, brain, out def.Brain));
        (def.Team, def.Position) = (team, position);
        Check(wits_agent_create(world, def, out ulong agent));
        return agent;
    }

    public static string TextOf(ulong world, ulong name)
    {
        Check(wits_name_get_text(world, name, null, 0, out uint size));
        byte[] text = new byte[size];
        Check(wits_name_get_text(world, name, text, size, out _));
        return Encoding.UTF8.GetString(text, 0, text.Length - 1);
    }

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_version_check(uint headerVersion);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint wits_last_error(byte* buffer, uint capacity);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_pathdata_load(byte[] data, ulong size, out ulong pathdata);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_pathdata_destroy(ulong pathdata);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_world_create(ulong pathdata, void* def, out ulong world);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_world_destroy(ulong world);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_world_load_brains(
        ulong world, [MarshalAs(Utf8)] string fileName, byte[] data, ulong size);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_brain_find(ulong world, [MarshalAs(Utf8)] string name, out ulong brain);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_name_get_text(
        ulong world, ulong name, [Out] byte[]? buffer, uint capacity, out uint size);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_agent_def_init(out WitsAgentDef def, uint size);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_agent_create(ulong world, in WitsAgentDef def, out ulong agent);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_agent_finish(ulong world, ulong agent, uint ticket, uint outcome);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_engine_def_init(out WitsEngineDef def, uint size);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_world_set_engine(ulong world, in WitsEngineDef def);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_world_apply(ulong world, in WitsCommand commands, uint count, uint stride);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_world_step(ulong world, double dt);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int wits_world_poll_notices(
        ulong world, WitsNotice* notices, uint capacity, uint stride, out uint count,
        WitsValue* arguments, uint argumentCapacity, uint argumentStride);
}
