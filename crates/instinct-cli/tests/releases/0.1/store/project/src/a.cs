sealed class aHandler {}
