"""A plain window that plays a result's picture. Pymunk has no window of its own."""

from collections.abc import Callable

from physics_lab.core.judgement import AnyJudgement
from physics_lab.show.pictures.figure import Figure
from physics_lab.show.text import printable


def play(judged: AnyJudgement, once: bool, opened: Callable[[], None]) -> None:
    """Play the recording over and over until the window is closed, or only `once`."""
    try:
        import tkinter

        from PIL import ImageTk
    except ImportError:
        raise RuntimeError("this Python has no tkinter (on Debian: python3-tk).") from None

    frames = list(Figure(judged).frames())
    window = tkinter.Tk()
    window.title(f"physics-lab: {printable(judged.name)}")
    window.resizable(False, False)
    window.bind("<Escape>", lambda event: window.destroy())
    shown = ImageTk.PhotoImage(frames[0][1])
    tkinter.Label(window, image=shown, borderwidth=0).pack()

    def show(number: int) -> None:
        if once and number == len(frames):
            window.destroy()
            return
        seconds, image = frames[number % len(frames)]
        shown.paste(image)
        window.after(round(1000 * seconds), show, number + 1)

    show(0)
    opened()
    window.mainloop()
