"""A program that stands in for a console window on Windows. It runs its arguments, and obeys the lines of its input.

`ctrl-c` and `close` are the last that it reads. Any other line is typed.
"""

import _winapi
import ctypes
import msvcrt
import struct
import subprocess
import sys
from contextlib import suppress
from ctypes import wintypes

import psutil

CTRL_C_EVENT, CTRL_CLOSE_EVENT = 0, 2
CLOSE_TIMEOUT_MS = 5000
STATUS_CONTROL_C_EXIT = 0xC000013A
KEY_EVENT, VK_RETURN = 1, 13
KEY_RECORD = struct.Struct("<HxxiHHHHI")  # Kind, is down, repeats, key, scan code, character, modifiers.

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
kernel32.CreateRemoteThread.restype = wintypes.HANDLE


def checked(result):
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def type_line(keyboard, line):
    handle = wintypes.HANDLE(msvcrt.get_osfhandle(keyboard.fileno()))
    for character in f"{line}\r":
        record = KEY_RECORD.pack(KEY_EVENT, True, 1, VK_RETURN if character == "\r" else 0, 0, ord(character), 0)
        checked(kernel32.WriteConsoleInputW(handle, record, 1, ctypes.byref(wintypes.DWORD())))


def close(pid):
    """No call sends this event, so do as Windows does: run `CtrlRoutine` in each process, the newest first.

    Each is killed when that returns, or after five seconds. Returns whether all were in time.
    """
    in_time = True
    routine = ctypes.cast(ctypes.WinDLL("kernelbase").CtrlRoutine, wintypes.LPVOID)
    program = psutil.Process(pid)
    for process in reversed([program, *program.children(recursive=True)]):
        with suppress(OSError):  # It has gone meanwhile.
            handle = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, process.pid)
            event = wintypes.LPVOID(CTRL_CLOSE_EVENT)
            thread = checked(kernel32.CreateRemoteThread(wintypes.HANDLE(handle), None, None, routine, event, 0, None))
            if _winapi.WaitForSingleObject(thread, CLOSE_TIMEOUT_MS) == _winapi.WAIT_TIMEOUT:
                in_time = False
            _winapi.TerminateProcess(handle, STATUS_CONTROL_C_EXIT)
    return in_time


def press_ctrl_c(keyboard, program):
    checked(kernel32.GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0))
    try:
        program.wait(1)
    except subprocess.TimeoutExpired:
        type_line(keyboard, "")  # The real key also ends a read that is waiting for a line. The event alone does not.
    return program.wait() == 0


def main():
    kernel32.SetConsoleCtrlHandler(None, False)  # Whether Ctrl+C is ignored is inherited.
    with open("CONIN$", "r+b", buffering=0) as keyboard:
        program = subprocess.Popen(sys.argv[1:], stdin=keyboard)
        kernel32.SetConsoleCtrlHandler(None, True)
        while (line := input()) not in ("ctrl-c", "close"):
            type_line(keyboard, line)
        ended_well = close(program.pid) if line == "close" else press_ctrl_c(keyboard, program)
    sys.exit(0 if ended_well else 1)


if __name__ == "__main__":
    main()
