"""The birds and the foxes, in three sizes. They face left, and an "o" is always an eye."""

from lanfox.games.chicken.roles import Role
from lanfox.ui.kit import theme
from lanfox.ui.kit.canvas import Canvas

_PORTRAITS = r"""
   ww        ! /\       /\ ! /\       /\ ! /\  @@@  /\ !     .-.
 <(o )    /| !|  \_____/  |!|  \_www_/  |!|  \@@@@@/  |!   .'   '.
  ;\ \___/ | !|           |!|  /o   o\  |!|           |!  / o   o \
   ( \__)  / ! \  o   o  / ! \ \  V  / / ! \(o)---(o)/ ! |\/\/\/\/\|
    '-._.-'  ! =\_     _/= !  \ '---' /  ! =\_     _/= !  \       /
     J   J   !    \_v_/    !   '--#--'   !  ~~\_v_/~~  ! ~~'-...-'~~

             !             !   ww        !  \^^/     * !  WWW    )))
   /\   /\   !     \|/     ! <(o )    /| ! <(o )    /| ! <(o )  //)))
  (  '-'  )  !    (o o)    !  ;\ \___/ | !  ;\ \___/ | !  ;\ \_// ))
  ( o   o ) ,!   /( V )\   !  (  \___) ) !   ( (1)   / !   ( \__) /
  ='. v .'=/|!    '---'    ! \_0__0__0_/ !    '/_\_.'  !    '-._.'
    (_u_)__/ !     J J     !  ~~~~~~~~~  ! *   J   J   !     J  J
"""
_FIGURES = r"""
  ww     ! /\_/\ ! /\w/\ ! /\@/\ !  .-.
<(o )__/)!( o o )!( o o )!((o-o))! (o o)
 ;(____/ ! =\v/= !  \V/  ! =\v/= !~(___)~

  ^ ^  !  \|/  !  ww     ! \^^/    ! WWW   ))
 (o o) ! (o o) !<(o )__/)!<(o )__/)!<(o )_//)
 =\v/= !  (V)  ! ~0~0~0~ ! ;(_1__/ ! ;(____/
"""
_HEADS = r"""
 w  !^_^ !^w^ !^@^ ! _
<o)/!\v/ !\V/ !\v/ !(_)

^ ^ ! ,  ! w  ! ^^ ! WW
\v/ !<o) !<o)0!<o)1!<o))
"""

_BIRD = {"w": theme.RED, "W": theme.RED, ";": theme.RED} | dict.fromkeys("<VJ~^*1", theme.GOLD)
_INKS = {
    Role.SUIT: {"w": theme.RED, "V": theme.GOLD, "o": theme.STRONG, "#": theme.STRONG},
    Role.MOTHER: {"@": theme.PLAIN, "~": theme.PURPLE, "o": theme.STRONG, "=": theme.PLAIN},
}
_FOX = {"o": theme.STRONG, "=": theme.PLAIN}


def _cut(sheet: str) -> dict[Role, list[str]]:
    """Two rows of five pictures, in the order of `Role`."""
    pictures = [
        list(picture)
        for row in sheet.strip("\n").split("\n\n")
        for picture in zip(*(line.split("!") for line in row.split("\n")), strict=True)
    ]
    return dict(zip(Role, pictures, strict=True))


PORTRAITS, FIGURES, HEADS = _cut(_PORTRAITS), _cut(_FIGURES), _cut(_HEADS)


def draw_picture(canvas: Canvas, picture: list[str], role: Role, eye: str = "o", faded: bool = False) -> int:
    """Centred at the top. Returns the column after it."""
    width = max(len(line.rstrip()) for line in picture)
    left = (canvas.width - width) // 2
    coat = theme.RED if role.in_pack else theme.GOLD if role is Role.CHICK else theme.PLAIN
    inks = _INKS.get(role, _FOX if role.in_pack else _BIRD)
    for y, line in enumerate(picture):
        for x, mark in enumerate(line, left):
            if mark != " ":
                style = theme.FAINT if faded else inks.get(mark, coat)
                canvas.put(x, y, eye if mark == "o" else mark, style)
    return left + width
