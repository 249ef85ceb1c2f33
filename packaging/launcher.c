/* The program that a player starts: it runs Lanik in the Python beside it, and in no other. */

#include <Python.h>

#ifdef _WIN32
#include <windows.h>
#elif defined(__APPLE__)
#include <libgen.h>
#include <mach-o/dyld.h>
#endif

/* Python starts a worker process with this program, and with its own flags first. */
static int is_worker(const PyConfig *config) {
    return config->argv.length > 1 && wcscmp(config->argv.items[1], L"-B") == 0;
}

static void configure(PyConfig *config) {
    PyPreConfig first;
    PyPreConfig_InitPythonConfig(&first);
    first.isolated = 1;
    first.utf8_mode = 1;
    Py_PreInitialize(&first);
    PyConfig_InitPythonConfig(config);
    config->isolated = 1;
    config->write_bytecode = 0;
}

static int run(PyConfig *config) {
    config->parse_argv = is_worker(config);
    if (!config->parse_argv) {
        PyConfig_SetString(config, &config->run_module, L"lanik_qt");
    }
    return PyStatus_Exception(Py_InitializeFromConfig(config)) ? 70 : Py_RunMain();
}

#ifdef CONSOLE

int wmain(int count, wchar_t **words) {
    PyConfig config;
    configure(&config);
    PyConfig_SetArgv(&config, count, words);
    return run(&config);
}

#elif defined(_WIN32)

/* With no console, only the window can tell of a bad file, and only a box of a failed start. */
int WINAPI wWinMain(HINSTANCE instance, HINSTANCE earlier, PWSTR line, int show) {
    PyConfig config;
    configure(&config);
    PyConfig_SetArgv(&config, __argc, __wargv);
    int worker = is_worker(&config);
    if (!worker) {
        PyWideStringList_Insert(&config.argv, 1, L"open");
    }
    int status = run(&config);
    if (status == 70 && !worker) {
        MessageBoxW(NULL,
                    L"Lanik could not start. Installing it again may help.\n\n"
                    L"The cause may be in %LOCALAPPDATA%\\Lanik\\logs\\errors.log.",
                    L"Lanik", MB_ICONERROR);
    }
    return status;
}

#else

int main(int count, char **words) {
    PyConfig config;
    configure(&config);
    PyConfig_SetBytesArgv(&config, count, words);
    char self[PATH_MAX], real[PATH_MAX];
#ifdef __APPLE__
    char home[PATH_MAX];
    uint32_t size = sizeof self;
    if (_NSGetExecutablePath(self, &size) || !realpath(self, real)) {
        return 70;
    }
    PyConfig_SetBytesString(&config, &config.executable, real);
    snprintf(home, sizeof home, "%s/Resources", dirname(dirname(real)));
    PyConfig_SetBytesString(&config, &config.home, home);
#else
    strcpy(self, "/proc/self/exe");
    if (realpath(self, real)) {
        PyConfig_SetBytesString(&config, &config.executable, real);
    }
#endif
    return run(&config);
}

#endif
