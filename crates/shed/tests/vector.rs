use fearless_simd::{Level, dispatch};
use oddsmith_shed::internals::{Bytes, Set, each_lane};

#[test]
fn every_member_of_every_set_is_found_in_its_place() {
    dispatch!(Level::new(), simd => for members in 1..=u16::MAX {
        let mut places = Bytes::all(simd, 0);
        (0..16).for_each(|lane| places[lane] = lane as u8);
        let set = Set::all(simd, members);
        let (found, list) = (set.nth(places), Vec::from_iter(each_lane(members.into())));
        assert!(list.iter().enumerate().all(|(n, &member)| usize::from(found[n]) == member));
        assert_eq!((usize::from(set.len()[0]), set.least().lane(0)), (list.len(), 1 << list[0]));
    });
}
