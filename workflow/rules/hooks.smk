HOOKS.after_reading()


onstart:
    HOOKS.on_start()


onsuccess:
    HOOKS.on_success()


onerror:
    HOOKS.on_error()
