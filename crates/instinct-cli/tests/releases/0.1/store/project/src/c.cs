sealed class cHandler {}
