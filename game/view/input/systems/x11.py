"""Mouse look on X11 and XWayland: XInput2's raw motion, which needs no warping and loses nothing."""

import ctypes
from ctypes import POINTER, Structure, byref, c_char_p, c_double, c_int, c_long, c_ubyte, c_ulong, c_void_p
from typing import cast

from panda3d.core import GraphicsWindow, GraphicsWindowInputDevice

from game.view.input.systems.recentring import RecentringMouse

_GENERIC_EVENT = 35
_RAW_MOTION = 17
_ALL_MASTER_DEVICES = 1
_VALUATOR_CLASS = 2
_MODE_ABSOLUTE = 1
_VERSION = (2, 2)  # before 2.1, raw events stop while Panda3D confines the pointer


def _fields(**types: type) -> list[tuple[str, type]]:
    return list(types.items())


_HEADER = _fields(type=c_int, serial=c_ulong, sent=c_int, display=c_void_p, extension=c_int, evtype=c_int)


class _EventMask(Structure):
    _fields_ = _fields(device=c_int, mask_length=c_int, mask=c_char_p)


class _Valuators(Structure):
    _fields_ = _fields(mask_length=c_int, mask=POINTER(c_ubyte), values=POINTER(c_double))


class _RawEvent(Structure):
    _fields_ = _HEADER + _fields(
        time=c_ulong, device=c_int, source=c_int, detail=c_int, flags=c_int, valuators=_Valuators, raw=POINTER(c_double)
    )


class _Cookie(Structure):
    """An XGenericEventCookie, padded to the size of any XEvent."""

    _fields_ = _HEADER + _fields(cookie=c_int, data=POINTER(_RawEvent), padding=c_long * 24)


class _DeviceClass(Structure):
    """An XIValuatorClassInfo. Other classes have only its first two fields."""

    _fields_ = _fields(
        type=c_int, source=c_int, number=c_int, label=c_ulong, bounds=c_double * 3, resolution=c_int, mode=c_int
    )


class _Device(Structure):
    _fields_ = _fields(
        device=c_int,
        name=c_char_p,
        use=c_int,
        attachment=c_int,
        enabled=c_int,
        class_count=c_int,
        classes=POINTER(POINTER(_DeviceClass)),
    )


class RawMouse(RecentringMouse):
    """Raises OSError where there is no XInput2."""

    def __init__(self, window: GraphicsWindow) -> None:
        super().__init__(window)
        self._x11, self._xi = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXi.so.6")
        self._x11.XOpenDisplay.restype = c_void_p
        self._x11.XDefaultRootWindow.restype = c_ulong
        self._xi.XIQueryDevice.restype = POINTER(_Device)
        self._display = c_void_p(self._x11.XOpenDisplay(None))
        if not self._display:
            raise OSError("the X display cannot be opened")
        if self._xi.XIQueryVersion(self._display, *(byref(c_int(number)) for number in _VERSION)):
            self._x11.XCloseDisplay(self._display)
            raise OSError("the X server has no XInput2")
        self._device, self._event = cast(GraphicsWindowInputDevice, window.get_input_device(0)), _Cookie()
        self._is_absolute: dict[int, bool] = {}
        self._trusted = False  # until a relative device reports: a remote desktop may send only positions

    def capture(self, captured: bool) -> None:
        super().capture(captured)
        bits = (captured << _RAW_MOTION).to_bytes(4, "little")
        root = c_ulong(self._x11.XDefaultRootWindow(self._display))
        self._xi.XISelectEvents(self._display, root, byref(_EventMask(_ALL_MASTER_DEVICES, len(bits), bits)), 1)
        self._x11.XSync(self._display, True)  # and drop what is queued

    def take_motion(self) -> tuple[float, float]:
        """Asking the X server costs 0.3 ms, so it is done only while a pointer moves that sends no raw motion."""
        motion, reported = self._take_raw_motion(), self._device.get_pointer()
        if self._trusted:
            self._keep_near_centre(reported.x, reported.y)
            self._last = None
            return motion
        if (reported.x, reported.y) == self._last:
            return 0.0, 0.0
        pointer_motion = super().take_motion()
        self._x11.XSync(self._display, False)  # or the raw events of this very motion would count again
        motion = self._take_raw_motion()
        return motion if self._trusted else pointer_motion

    def close(self) -> None:
        super().close()
        self._x11.XCloseDisplay(self._display)

    def _take_raw_motion(self) -> tuple[float, float]:
        motion, event = [0.0, 0.0], self._event
        while self._x11.XPending(self._display):
            self._x11.XNextEvent(self._display, byref(event))
            if event.type == _GENERIC_EVENT and self._x11.XGetEventData(self._display, byref(event)):
                if event.evtype == _RAW_MOTION:
                    self._add(event.data.contents, motion)
                self._x11.XFreeEventData(self._display, byref(event))
        return motion[0], motion[1]

    def _add(self, event: _RawEvent, motion: list[float]) -> None:
        """Tablets and the mice of virtual machines report absolute positions, which would spin the view."""
        if event.source not in self._is_absolute:
            self._is_absolute[event.source] = self._reports_positions(event.source)
        self._trusted = not self._is_absolute[event.source]
        if self._trusted and event.valuators.mask_length:
            moved = [axis for axis in (0, 1) if event.valuators.mask[0] >> axis & 1]
            for index, axis in enumerate(moved):
                motion[axis] += event.raw[index]

    def _reports_positions(self, source: int) -> bool:
        count = c_int()
        devices = self._xi.XIQueryDevice(self._display, 0, byref(count))  # all: naming an unplugged one is fatal
        absolute = any(
            axis.type == _VALUATOR_CLASS and axis.number == 0 and axis.mode == _MODE_ABSOLUTE
            for device in devices[: count.value]
            if device.device == source
            for axis in (pointer.contents for pointer in device.classes[: device.class_count])
        )
        self._xi.XIFreeDeviceInfo(devices)
        return absolute
