"""The host, with no I/O: events and a time go in, and what to save and send comes out.

`Host` decodes each message. A `hello` goes to `admission`, and a request to `requests`, which
checks who may ask for what. Both change the `Table`, which is always in one of the `phases`.
After each event the table does what has become due, and compares itself with what it last saved
and published, so no code has to remember to do either.
"""
