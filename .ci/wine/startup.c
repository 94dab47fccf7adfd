/* The start-up code that Microsoft's C runtime adds to a program. It comes only with Visual Studio. */
#include <windows.h>

/* `main` is weak, because a DLL has none. */
__attribute__((weak)) int main(int, char **);

void mainCRTStartup(void) { ExitProcess(main(0, 0)); }
BOOL WINAPI _DllMainCRTStartup(HINSTANCE self, DWORD reason, void *reserved) { return TRUE; }

int _fltused;
/* __chkstk touches each page of a large stack frame. GCC has that function under another name. */
__asm__(".text\n.globl __chkstk\n__chkstk: jmp ___chkstk_ms");
/* A panic is a C++ exception, which refers to this table. Only the table's address is used. */
__asm__(".data\n.globl \"??_7type_info@@6B@\"\n\"??_7type_info@@6B@\": .quad 0\n.text");

/* Thread-local storage: the linker sorts sections by name, so the program's go between these. */
ULONG _tls_index;
__attribute__((section(".tls"))) char tls_start = 0;
__attribute__((section(".tls$ZZZ"))) char tls_end = 0;
__attribute__((section(".CRT$XLA"))) const PIMAGE_TLS_CALLBACK first_callback = 0;
__attribute__((section(".CRT$XLZ"))) const PIMAGE_TLS_CALLBACK last_callback = 0;
const IMAGE_TLS_DIRECTORY _tls_used = {
    (ULONG_PTR)&tls_start, (ULONG_PTR)&tls_end, (ULONG_PTR)&_tls_index,
    (ULONG_PTR)(&first_callback + 1),
};
